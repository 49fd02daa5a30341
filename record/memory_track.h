// A track that is kept in memory, as small as it would be on disk: a live game, or another bot's frame dump.
#pragma once

#include "record/decisions.h"
#include "record/track.h"

namespace crewpilot::record {

class MemoryTrack final : public Track, public Sink {
 public:
  explicit MemoryTrack(LogInfo info) : stream_(info) { info_ = std::move(info); }

  void add(Entry entry) override;

  const std::vector<Event>& events() override { return events_; }
  const std::vector<Decision>& decisions() override { return decisions_; }
  const std::map<int, SharedMap>& maps() override { return maps_; }

 private:
  DecodedChunk load(int frame) override;

  StreamState stream_;
  ChunkEncoder encoder_;
  ChunkDecoder decoder_;
  DecisionFinder finder_;
  std::vector<Chunk> chunks_;  // Of Chunk::kUsualTicks each.
  std::vector<Tick> newest_;   // Too few for a chunk.
  std::vector<Event> events_;
  std::vector<Decision> decisions_;
  std::map<int, SharedMap> maps_;
};

}  // namespace crewpilot::record
