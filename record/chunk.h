// About a second of ticks, compressed so that it can be read with no other. docs/logs.md gives the format.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "record/tick.h"

namespace crewpilot::record {

struct Chunk {
  static constexpr int kUsualTicks = kTicksPerSecond;
  static constexpr int kMostTicks = 256;

  int first = 0, count = 0;
  std::string pixels, ticks;
};

// One serves any number of logs, on one thread.
class ChunkEncoder {
 public:
  ChunkEncoder();
  ~ChunkEncoder();
  ChunkEncoder(const ChunkEncoder&) = delete;
  ChunkEncoder& operator=(const ChunkEncoder&) = delete;

  // From one to kMostTicks consecutive ticks.
  Chunk encode(std::span<const Tick> ticks);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

// Empty if the chunk is damaged.
std::vector<Tick> decode(const Chunk& chunk);

}  // namespace crewpilot::record
