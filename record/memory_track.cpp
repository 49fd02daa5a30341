#include "record/memory_track.h"

namespace crewpilot::record {

void MemoryTrack::add(Entry entry) {
  if (entry.map) maps_[frames_] = std::move(entry.map);
  std::ranges::move(entry.events, std::back_inserter(events_));
  if (std::optional<Decision> decision = finder_.see(entry.tick)) decisions_.push_back(*std::move(decision));
  newest_.push_back(std::move(entry.tick));
  if (++frames_ % Chunk::kUsualTicks != 0) return;
  chunks_.push_back(encoder_.encode(newest_, &stream_));
  newest_.clear();
}

DecodedChunk MemoryTrack::load(int frame) {
  if (frame / Chunk::kUsualTicks >= std::ssize(chunks_))
    return {newest_, stream_.history ? stream_.history->summary() : StoredMessage()};
  const auto find = [&](int number) { return chunks_[number / Chunk::kUsualTicks]; };
  return decoder_.decode(find(frame), find);
}

}  // namespace crewpilot::record
