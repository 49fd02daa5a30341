#include "record/track.h"

namespace crewpilot::record {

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
