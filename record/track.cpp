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

const Tick* Track::at(int frame) {
  if (frame < 0 || frame >= frames_) return nullptr;
  const auto has_it = [&](const std::vector<Tick>& ticks) {
    return !ticks.empty() && frame >= ticks.front().number && frame <= ticks.back().number;
  };
  auto found = std::ranges::find_if(loaded_, has_it);
  if (found == loaded_.end()) {
    constexpr std::size_t kChunksKept = 5;
    std::vector<Tick> ticks = load(frame);
    if (!has_it(ticks)) return nullptr;
    drop_unseated_dead(ticks, *this);
    // A chunk that is still growing replaces its shorter self.
    std::erase_if(loaded_, [&](const auto& old) { return old.front().number == ticks.front().number; });
    if (loaded_.size() == kChunksKept) loaded_.pop_back();
    found = loaded_.insert(loaded_.begin(), std::move(ticks));
  }
  return &(*found)[frame - found->front().number];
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

std::span<const Event> Track::events_in(FrameRange range) {
  const std::vector<Event>& all = events();
  const auto first = std::ranges::lower_bound(all, range.from, {}, &Event::frame);
  return {first, std::ranges::upper_bound(first, all.end(), range.to, {}, &Event::frame)};
}

SharedMap Track::map() { return maps().empty() ? nullptr : maps().rbegin()->second; }

}  // namespace crewpilot::record
