#include "bot/among_them/tactics/task_faker.h"

#include "nav/planning/station_distance.h"

namespace crewpilot::among_them {
namespace {

constexpr int kChoices = 4;       // With nobody in sight, it takes the nearest of this many random stations.
constexpr int kLongestStand = 3;  // In the time that a task takes.
constexpr int kUnseenCost = 150;  // In pixels of walking.

}  // namespace

void TaskFaker::look(const Situation& now) {
  const Beliefs& beliefs = now.beliefs;
  const int duration = beliefs.rules.task_complete_ticks;
  // A crewmate in sight knows a fall that was its own, and gives nobody the credit for it.
  bool may_be_theirs = false;
  for (Color color = 0; color < kColorCount; ++color) {
    const bool stands = beliefs.sees(color) && !beliefs.people[color].teammate &&
                        beliefs.people[color].contact->step == Offset{};
    may_be_theirs = may_be_theirs || (still_[color] >= duration * 7 / 8 && still_[color] <= duration * 9 / 8);
    still_[color] = stands ? still_[color] + 1 : 0;
  }
  const bool fell = std::exchange(tasks_done_, beliefs.tasks_done) != beliefs.tasks_done;
  if (!station_) return;
  if (now.map.source.stations[*station_].area.contains(*now.seen.play.position)) ++ticks_;
  const bool is_done = ticks_ >= duration && fell && !may_be_theirs;
  const bool is_alone = std::ranges::all_of(
      now.seen.play.players, [&](const Figure& f) { return beliefs.people[f.color].teammate; });
  if (is_done || ticks_ > (is_alone ? duration : kLongestStand * duration) ||
      now.navigator.is_banned(goal_id(Target::kStation, *station_))) {
    last_station_ = *station_;
    rest();
  }
}

void TaskFaker::choose(const Situation& now) {
  const std::vector<Place>& stations = now.map.source.stations;
  const PlayView& view = now.seen.play;
  const StationRanking ranking(now.map, *view.position, false);
  scores_.clear();
  const auto weigh = [&](int station, int cost) {
    const bool is_taken = std::ranges::any_of(
        view.players, [&](const Figure& f) { return stations[station].area.contains(f.position); });
    const bool is_open =
        station != last_station_ && !is_taken && !now.navigator.is_banned(goal_id(Target::kStation, station));
    const int distance = ranking.to(station);
    if (scores_.size() < scores_.capacity())
      scores_.push_back({station, is_open && distance < INT_MAX - cost ? distance + cost : INT_MAX});
  };
  for (int i = 0; i < kChoices; ++i) weigh(now.random.below(static_cast<int>(stations.size())), kUnseenCost);
  for (int station = 0; station < std::ssize(stations); ++station) {
    const auto will_see = [&](const Figure& f) {
      return !now.beliefs.people[f.color].teammate && still_[f.color] > 0 &&
             view.viewport.sees(sight_of(view, now.map), f.position, stations[station].area.center());
    };
    if (std::ranges::any_of(view.players, will_see)) weigh(station, 0);
  }
  station_ = std::ranges::min(scores_, {}, &Weighed::score).option;
}

std::optional<Intent> TaskFaker::next(const Situation& now) {
  if (now.map.source.stations.empty()) return std::nullopt;
  if (!station_) choose(now);
  return Intent{
      station_goal(now.map, *station_), Intent::Act::kNone, {"fake", "the kill is cooling down", scores_}};
}

}  // namespace crewpilot::among_them
