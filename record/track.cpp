#include "record/track.h"

#include <set>

namespace crewpilot::record {
namespace {

// Logs of the first release also list as dead the colours that had no seat. The true state or the game-over
// screen says who played.
void drop_unseated_dead(std::vector<Tick>& ticks, Track& track) {
  if (std::ranges::all_of(ticks, [](const Tick& tick) { return tick.mind.dead.empty(); })) return;
  std::set<std::string_view> seated;
  for (const Actor& actor : ticks.front().truth) seated.insert(actor.who);
  if (seated.empty()) {
    const std::vector<Event>& events = track.events();
    if (std::ranges::count(events, "role", &Event::kind) == 0) return;
    // A player who left before the end is in other events only.
    for (const Event& event : events) seated.insert({event.who, event.whom});
  }
  for (Tick& tick : ticks)
    std::erase_if(tick.mind.dead, [&](const std::string& color) { return !seated.contains(color); });
}

}  // namespace

const DecodedChunk* Track::chunk_with(int frame) {
  if (frame < 0 || frame >= frames_) return nullptr;
  const auto has_it = [&](const DecodedChunk& chunk) {
    return !chunk.ticks.empty() && frame >= chunk.ticks.front().number && frame <= chunk.ticks.back().number;
  };
  if (const auto found = std::ranges::find_if(loaded_, has_it); found != loaded_.end()) return &*found;
  constexpr std::size_t kChunksKept = 5;
  DecodedChunk chunk = load(frame);
  if (!has_it(chunk)) return nullptr;
  drop_unseated_dead(chunk.ticks, *this);
  // A chunk that is still growing replaces its shorter self.
  std::erase_if(loaded_, [&](const DecodedChunk& old) {
    return old.ticks.front().number == chunk.ticks.front().number;
  });
  if (loaded_.size() == kChunksKept) loaded_.pop_back();
  return &loaded_.emplace_front(std::move(chunk));
}

const Tick* Track::at(int frame) {
  const DecodedChunk* chunk = chunk_with(frame);
  return chunk == nullptr ? nullptr : &chunk->ticks[frame - chunk->ticks.front().number];
}

StoredMessage Track::whole_message(int frame) {
  const DecodedChunk* chunk = chunk_with(frame);
  if (chunk == nullptr) return {};
  const std::unique_ptr<StreamHistory> history = StreamState(info_).history;
  if (!history || frame == 0) return at(frame)->message;
  for (const DecodedChunk* part : {chunk->base.get(), chunk}) {
    if (part == nullptr) continue;
    history->add(part->opening);
    for (const Tick& tick : part->ticks) {
      if (tick.number <= frame) history->add(tick.message);
    }
  }
  return history->summary();
}

Result<void> Track::for_each(FrameRange range, int step,
                             const std::function<Result<void>(const Tick&)>& visit) {
  for (std::int64_t frame = range.from; frame <= range.to; frame += step) {
    const Tick* tick = at(static_cast<int>(frame));
    if (tick == nullptr) continue;
    if (Result<void> visited = visit(*tick); !visited) return visited;
  }
  return {};
}

Result<void> Track::for_each_message(FrameRange range, int step,
                                     const std::function<Result<void>(const Tick&, Message)>& visit) {
  int next = 0;
  return for_each(range, step, [&](const Tick& tick) {
    const bool follows = std::exchange(next, tick.number + 1) == tick.number;
    return follows ? visit(tick, tick.message) : visit(tick, whole_message(tick.number));
  });
}

std::span<const Event> Track::events_in(FrameRange range) {
  const std::vector<Event>& all = events();
  const auto first = std::ranges::lower_bound(all, range.from, {}, &Event::frame);
  return {first, std::ranges::upper_bound(first, all.end(), range.to, {}, &Event::frame)};
}

SharedMap Track::map() { return maps().empty() ? nullptr : maps().rbegin()->second; }

}  // namespace crewpilot::record
