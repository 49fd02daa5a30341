#include "bot/among_them/tactics/destination_predictor.h"

namespace crewpilot::among_them {
namespace {

constexpr int kStrideTicks = 6;
constexpr int kShortestStride = 8;  // Pixels.
constexpr int kWobble = 2;
constexpr int kStaleTicks = 150;
constexpr int kGoodLook = 36;

}  // namespace

void DestinationPredictor::note(const Situation& now, WorldPos target) {
  seen_tick_ = now.beliefs.tick;
  if (!now.map.fields || (from_ && seen_tick_ < from_tick_ + kStrideTicks)) return;
  const WorldPos from = std::exchange(from_, target).value_or(target);
  from_tick_ = seen_tick_;
  const int stride = chebyshev(target - from);
  guesses_.clear();
  for (int station = 0; station < std::ssize(now.map.source.stations) && stride >= kShortestStride;
       ++station) {
    const StationFields::Field& field = now.map.fields->to(station);
    const int left = field.at(target);
    if (field.at(from) - left >= stride - kWobble && guesses_.size() < guesses_.capacity())
      guesses_.push_back({station, left});
  }
  std::ranges::sort(guesses_, std::greater<>(), [](Weighed guess) {
    return std::pair{guess.score, guess.option};
  });
}

std::optional<int> DestinationPredictor::next_guess(const Situation& now) {
  if (now.beliefs.tick > seen_tick_ + kStaleTicks) guesses_.clear();
  for (; !guesses_.empty(); guesses_.pop_back()) {
    const int station = guesses_.back().option;
    if (now.map.fields->to(station).at(*now.seen.play.position) > kGoodLook &&
        !now.navigator.is_banned(goal_id(Target::kStation, station)))
      return station;
  }
  return std::nullopt;
}

}  // namespace crewpilot::among_them
