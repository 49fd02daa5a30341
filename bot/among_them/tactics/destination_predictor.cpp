#include "bot/among_them/tactics/destination_predictor.h"

namespace crewpilot::among_them {
namespace {

constexpr int kStrideTicks = 6;
constexpr int kShortestStride = 8;  // Pixels.
constexpr int kWobble = 2;
constexpr int kColdTicks = 150;
constexpr int kGoodLook = 36;

}  // namespace

void DestinationPredictor::note(const Situation& now, WorldPos quarry) {
  seen_tick_ = now.beliefs.tick;
  if (!now.map.fields || (from_ && seen_tick_ < from_tick_ + kStrideTicks)) return;
  const WorldPos from = std::exchange(from_, quarry).value_or(quarry);
  from_tick_ = seen_tick_;
  const int stride = chebyshev(quarry - from);
  leads_.clear();
  for (int station = 0; station < std::ssize(now.map.source.stations) && stride >= kShortestStride;
       ++station) {
    const StationFields::Field& field = now.map.fields->to(station);
    const int left = field.at(quarry);
    if (field.at(from) - left >= stride - kWobble && leads_.size() < leads_.capacity())
      leads_.push_back({station, left});
  }
  std::ranges::sort(leads_, std::greater<>(), [](Weighed lead) {
    return std::pair{lead.score, lead.option};
  });
}

std::optional<int> DestinationPredictor::next_lead(const Situation& now) {
  if (now.beliefs.tick > seen_tick_ + kColdTicks) leads_.clear();
  for (; !leads_.empty(); leads_.pop_back()) {
    const int station = leads_.back().option;
    if (now.map.fields->to(station).at(*now.seen.play.position) > kGoodLook &&
        !now.navigator.is_banned(goal_id(Target::kStation, station)))
      return station;
  }
  return std::nullopt;
}

}  // namespace crewpilot::among_them
