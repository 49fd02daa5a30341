// About a second of ticks, compressed so that it can be read with no other. docs/logs.md gives the format.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "record/tick.h"

struct ZSTD_CCtx_s;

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

  // From one to kMostTicks consecutive ticks.
  Chunk encode(std::span<const Tick> ticks);

 private:
  std::string compress_plain();

  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  std::string plain_, packed_;
};

// Empty if the chunk is damaged.
std::vector<Tick> decode(const Chunk& chunk);

}  // namespace crewpilot::record
