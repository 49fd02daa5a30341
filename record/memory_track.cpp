#include "record/memory_track.h"

namespace crewpilot::record {

void MemoryTrack::add(Entry entry) {
  if (entry.map) maps_[frames_] = std::move(entry.map);
  std::ranges::move(entry.events, std::back_inserter(events_));
  if (std::optional<Decision> decision = finder_.see(entry.tick)) decisions_.push_back(*std::move(decision));
  newest_.push_back(std::move(entry.tick));
  if (++frames_ % Chunk::kUsualTicks != 0) return;
  chunks_.push_back(encoder_.encode(newest_));
  newest_.clear();
}

std::vector<Tick> MemoryTrack::load(int frame) {
  const std::size_t index = frame / Chunk::kUsualTicks;
  return index < chunks_.size() ? decode(chunks_[index]) : newest_;
}

}  // namespace crewpilot::record
