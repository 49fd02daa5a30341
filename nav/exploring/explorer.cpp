#include "nav/exploring/explorer.h"

namespace crewpilot {

void Explorer::add(WorldPos place) {
  sweep_.push_back(place);
  seen_.emplace_back();
}

void Explorer::looked_at(Rect view, int tick) {
  for (std::size_t i = 0; i < sweep_.size(); ++i) {
    if (view.contains(sweep_[i])) seen_[i] = tick;
  }
}

std::optional<int> Explorer::next(int tick, Random& random,
                                  const std::function<std::optional<int>(int)>& distance) const {
  std::optional<std::tuple<int, int, int>> best;  // Freshness, a score within it, and the index.
  for (int i = 0; i < std::ssize(sweep_); ++i) {
    const std::optional<int> how_far = distance(i);
    if (!how_far) continue;
    const bool recent = seen_[i] && tick - *seen_[i] < stale_ticks_;
    const std::tuple rank =
        recent ? std::tuple{2, random.below(1 << 20), i} : std::tuple{seen_[i] ? 1 : 0, *how_far, i};
    if (!best || rank < *best) best = rank;
  }
  return best ? std::optional(std::get<2>(*best)) : std::nullopt;
}

}  // namespace crewpilot
