// Reads frames that are stored end to end, plain or compressed with zstd: as on the wire, or a byte a pixel.
#pragma once

#include <filesystem>
#include <functional>

#include "game/frame.h"
#include "game/result.h"

namespace crewpilot {

// An error from it ends the reading.
using FrameVisitor = std::function<Result<void>(const Frame&)>;

struct FramesRead {
  int frames = 0;
  std::string warning;  // Says so if the file was cut or damaged after that many frames.
};

// Streams the file, so its size does not matter. One with no whole frame is bad input.
Result<FramesRead> read_raw_frames(const std::filesystem::path& path, const FrameVisitor& visit);

}  // namespace crewpilot
