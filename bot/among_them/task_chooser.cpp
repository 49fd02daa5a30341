#include "bot/among_them/task_chooser.h"

#include "nav/planning/tour.h"

namespace crewpilot::among_them {
namespace {

constexpr int kRankingPeriod = 48;
constexpr int kMostChangesOfMind = 16;

// An icon shows the middle of a station's top edge, and not its size.
Rect under_icon(Rect station) { return Rect{station.center().x - 2, station.y + 1, 4, 4}; }

}  // namespace

void TaskChooser::time_task(const Situation& now) {
  if (timing_.left_station >= 0 && now.beliefs.tick > timing_.due) {
    timing_.has_failed = now.seen.claims[std::exchange(timing_.left_station, -1)] != Claim::kRuledOut;
  }
  if (!now.seen.play.progress) {
    const bool finished = target_ && timing_.ticks > 0 && now.seen.claims[*target_] == Claim::kRuledOut;
    if (finished && !timing_.duration) timing_.duration = timing_.ticks + 1;
    timing_.ticks = 0;
    return;
  }
  ++timing_.ticks;
  const MotionModel& motion = now.navigator.motion();
  if (target_ && timing_.left_station < 0 && timing_.duration && !timing_.has_failed && motion.is_steady() &&
      timing_.ticks + motion.delay() >= *timing_.duration) {
    timing_.left_station = *target_;
    timing_.due = now.beliefs.tick + motion.delay();
  }
}

void TaskChooser::find_candidates(const Situation& now, bool any_possible) {
  candidates_.clear();
  candidates_.reserve(now.seen.claims.size());
  for (int station = 0; station < std::ssize(now.seen.claims); ++station) {
    const Claim claim = now.seen.claims[station];
    if (claim == Claim::kRuledOut || station == timing_.left_station) continue;
    const bool wanted =
        claim != Claim::kUnknown || any_possible || std::ranges::count(now.seen.likely, station) != 0;
    if (wanted && !now.navigator.is_banned(goal_id(Target::kStation, station)))
      candidates_.push_back(station);
  }
}

void TaskChooser::rank(const Situation& now, bool is_guess) {
  std::vector<Tour> tours;
  if (is_guess) {
    const StationRanking ranking(now.map, now.upcoming(), !now.beliefs.alive);
    for (const int station : candidates_) tours.push_back({ranking.to(station)});
  } else {
    tours = best_tours(now.map, now.upcoming(), !now.beliefs.alive, candidates_);
  }
  std::vector<std::tuple<int, int, int>> options;  // A tour's length, and its first two stops.
  options.reserve(tours.size());
  for (std::size_t i = 0; i < tours.size(); ++i)
    options.emplace_back(tours[i].length, candidates_[i], tours[i].second);
  std::ranges::sort(options);
  const std::optional<int> held = target_;
  scores_.clear();
  for (const auto& [length, first, second] : options) {
    const bool is_good_enough =
        first == held && length <= std::get<0>(options[0]) + now.settings.clearly_shorter;
    if (scores_.empty() || is_good_enough) std::tie(target_, next_) = std::pair{first, second};
    if (scores_.size() < scores_.capacity()) scores_.push_back({first, length});
  }
  ranked_ = candidates_;
}

std::optional<Intent> TaskChooser::choose(const Situation& now) {
  if (std::exchange(round_, now.beliefs.round) != now.beliefs.round) {
    target_.reset();
    timing_.left_station = -1;
  }
  time_task(now);
  if (target_ && now.progress == Progress::kGaveUp && doubted_.erase(*target_) == 0)
    doubted_.insert(*target_);
  find_candidates(now, false);
  const bool is_guess = candidates_.empty();
  if (is_guess) find_candidates(now, true);
  if (std::ranges::count(candidates_, target_) == 0) target_.reset();
  if (candidates_.empty()) return std::nullopt;

  const bool is_working = target_ && now.map.source.stations[*target_].area.contains(*now.seen.play.position);
  // With no map, the stations themselves move as it learns where they are; so walking toward one can make
  // another seem better, and back again for ever.
  const bool is_unmapped = now.map.source.bounds().empty() || !now.seen.found_stations.empty();
  const bool is_due = is_unmapped && now.beliefs.tick % kRankingPeriod == 0;
  if (now.seen.play.progress) changes_of_mind_ = 0;
  const bool is_settled = is_working || (is_unmapped && changes_of_mind_ >= kMostChangesOfMind);
  const std::optional<int> held = target_;
  if (!held || ((candidates_ != ranked_ || is_due) && !is_settled)) rank(now, is_guess);
  if (held && held != target_) ++changes_of_mind_;
  Goal goal = station_goal(now.map, *target_, next_);
  if (doubted_.contains(*target_)) goal = {goal.id, {under_icon(goal.region.core)}};
  return Intent{goal, Intent::Act::kWork,
                is_guess ? Why{"sweep", "the nearest station that may be ours", scores_}
                         : Why{"task", "the first stop of the shortest tour", scores_}};
}

}  // namespace crewpilot::among_them
