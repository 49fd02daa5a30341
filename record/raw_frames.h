// Reads frames that are stored end to end, plain, zstd or gzip: as on the wire, or a byte a pixel.
#pragma once

#include <filesystem>
#include <functional>

#include "base/result.h"
#include "game/bitscreen/frame.h"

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
// another kind, or with no whole frame, is bad input.
Result<FramesRead> read_raw_frames(const std::filesystem::path& path, const FrameVisitor& visit);

}  // namespace crewpilot
