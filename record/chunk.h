// About a second of ticks, compressed so that it can be read alone, or in a stream with one other chunk.
// docs/logs.md gives the format.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "game/protocol.h"
#include "record/tick.h"

struct ZSTD_CCtx_s;

namespace crewpilot::record {

struct Chunk {
  static constexpr int kUsualTicks = kTicksPerSecond;
  static constexpr int kMostTicks = 256;

  int first = 0, count = 0;
  std::string pixels, ticks;
};

// What one log's chunks have held so far, in a game whose messages only change what the earlier ones left.
// Each chunk then starts with an *opening*, which stands for the messages before it. To keep that small, it
// leaves out what an earlier chunk, the *base*, already gives.
struct StreamState {
  explicit StreamState(const LogInfo& info);

  std::unique_ptr<StreamHistory> history;  // Null in any other game.
  std::optional<Chunk> base;
};

// One serves any number of logs, on one thread.
class ChunkEncoder {
 public:
  ChunkEncoder();

  // From one to kMostTicks consecutive ticks, which follow those that `stream` was last passed with.
  Chunk encode(std::span<const Tick> ticks, StreamState* stream = nullptr);

 private:
  std::string compress_plain(std::string_view prefix = {});

  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  std::string plain_, packed_;
};

struct DecodedChunk {
  std::vector<Tick> ticks;  // Empty if the chunk is damaged.
  StoredMessage opening;
  std::shared_ptr<const DecodedChunk> base;  // Null if it has none.
};

// One serves one log.
class ChunkDecoder {
 public:
  // `find` gives the log's chunk that starts at a frame, or else any other.
  DecodedChunk decode(const Chunk& chunk, const std::function<Chunk(int first)>& find = {});

 private:
  std::shared_ptr<const DecodedChunk> base_;  // The last that was needed,
  int base_first_ = 0;                        // and its first frame.
};

}  // namespace crewpilot::record
