// Reads a dump, plain, zstd or gzip. It holds frames end to end, as on the wire or at a byte a pixel; or else
// a stream, in which each message follows its tick and its length.
#pragma once

#include <filesystem>
#include <functional>

#include "base/result.h"
#include "game/bitscreen/frame.h"
#include "game/game_list.h"

namespace crewpilot {

// An error from it ends the reading.
using FrameVisitor = std::function<Result<void>(Message)>;

struct FramesRead {
  int frames = 0;
  std::string warning;  // Says so if the file was cut or damaged after that many frames.
};

// For messages: "stdin" for "-", and otherwise the path.
std::string input_name(const std::filesystem::path& path);

// Streams the file, or standard input for "-", and visits each frame as soon as it is whole. A file of
// another kind, or with no whole frame, is bad input. It is a stream if it starts as that of one of `games`
// does, or if it could be one and `named`, which is what the user says it is of, has streams.
Result<FramesRead> read_raw_frames(const std::filesystem::path& path, const FrameVisitor& visit,
                                   const GameList& games = {}, const GameDefinition* named = nullptr);

// One message as a stream stores it.
std::string stream_record(int tick, Message message);

}  // namespace crewpilot
