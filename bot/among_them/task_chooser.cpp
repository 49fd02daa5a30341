#include "bot/among_them/task_chooser.h"

#include "nav/ranking.h"

namespace crewpilot::among_them {
namespace {

std::vector<int> stations_claimed(const Situation& now, Claim least) {
  std::vector<int> stations;
  for (int station = 0; station < std::ssize(now.seen.claims); ++station) {
    if (now.seen.claims[station] >= least && !now.navigator.is_banned(goal_id(Target::kStation, station))) {
      stations.push_back(station);
    }
  }
  return stations;
}

}  // namespace

std::optional<Intent> TaskChooser::choose(const Situation& now) {
  std::vector<int> candidates = stations_claimed(now, Claim::kRadar);
  const bool is_guess = candidates.empty();
  if (is_guess) candidates = stations_claimed(now, Claim::kUnknown);
  if (std::exchange(round_, now.beliefs.round) != now.beliefs.round ||
      std::ranges::count(candidates, target_) == 0) {
    target_.reset();
  }
  if (candidates.empty()) return std::nullopt;

  const bool is_working = target_ && now.map.source.stations[*target_].area.contains(*now.seen.play.position);
  if (!target_ || (candidates != candidates_ && !is_working)) {
    const Ranking ranking(now.map, *now.seen.play.position, !now.beliefs.alive);
    const std::vector<int> tours = is_guess ? std::vector<int>{} : ranking.tours(candidates);
    scores_.clear();
    for (const int station : candidates) {
      scores_.push_back({station, is_guess ? ranking.to(station) : tours[scores_.size()]});
    }
    const Weighed best = std::ranges::min(scores_, {}, &Weighed::score);
    const auto held = std::ranges::find(scores_, target_, &Weighed::option);
    if (held == scores_.end() || best.score + now.settings.clearly_shorter < held->score)
      target_ = best.option;
    candidates_ = std::move(candidates);
  }
  return Intent{Goal{goal_id(Target::kStation, *target_), {now.map.source.stations[*target_].area}},
                Intent::Act::kWork,
                is_guess ? Why{"sweep", "the nearest station that may be ours", scores_}
                         : Why{"task", "the first stop of the shortest tour", scores_}};
}

}  // namespace crewpilot::among_them
