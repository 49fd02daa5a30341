#include "bot/among_them/sparring/sparring_walker.h"

namespace crewpilot::among_them {
namespace {

constexpr int kArmsLength = 8;

std::optional<Intent> walk_up_to(const Situation& now, const Figure& figure, Target kind, bool may_press,
                                 const Why& why) {
  if (now.navigator.is_banned(goal_id(kind, figure.color))) return std::nullopt;
  const bool presses = may_press && in_range(now.upcoming(), figure.position, 2 * kArmsLength);
  return Intent{Goal{goal_id(kind, figure.color), Region::disc(figure.position, kArmsLength)},
                presses ? Intent::Act::kUse : Intent::Act::kNone, why};
}

bool has_anyone_within(const Situation& now, int range) {
  return std::ranges::any_of(now.seen.play.players, [&](const Figure& other) {
    return in_range(other.position, *now.seen.play.position, range);
  });
}

}  // namespace

std::optional<Intent> SparringWalker::raise_alarm(const Situation& now, const Temperament& self) {
  const Beliefs& beliefs = now.beliefs;
  if (!beliefs.bodies.empty())
    return walk_up_to(now, beliefs.bodies.front(), Target::kBody, true, {"report", "it has seen a body"});
  const int percent = 100 * beliefs.ticks_since_reset() / std::max(1, beliefs.rules.kill_cooldown_ticks);
  const bool has_proof = std::ranges::any_of(
      beliefs.clues, [&](const Clue& clue) { return clue.is_proof() && !beliefs.people[clue.suspect].dead; });
  wants_button_ = self.is_skittish ? percent > 95 && has_anyone_within(now, 96)
                                   : wants_button_ || (self.calls_with_proof && has_proof);
  constexpr int kId = goal_id(Target::kButton, 0);
  const Rect button = now.map.source.button;
  if (wants_button_ && !has_called_ && !button.empty() && !now.navigator.is_banned(kId)) {
    return Intent{Goal{kId, {button}},
                  button.contains(now.upcoming()) ? Intent::Act::kUse : Intent::Act::kNone,
                  {"button", "it is alarmed"}};
  }
  if (self.is_skittish && percent > 80 && beliefs.tick > running_until_ && has_anyone_within(now, 32)) {
    running_until_ = beliefs.tick + 4 * kTicksPerSecond;
    station_.reset();
    choose_fake(now, 0);
  }
  if (beliefs.tick > running_until_ || !station_) return std::nullopt;
  const int refuge = *station_;
  if (beliefs.tick == running_until_) station_.reset();
  return Intent{station_goal(now.map, refuge), Intent::Act::kNone, {"evade", "someone came close"}};
}

std::optional<Intent> SparringWalker::hunt(const Situation& now, const Temperament& self) {
  const PlayView& view = now.seen.play;
  if (std::exchange(was_ready_, view.kill_ready) && !view.kill_ready) station_.reset();
  const int overdue = now.beliefs.cooling_for - now.beliefs.rules.kill_cooldown_ticks;
  if (!view.kill_ready && overdue < -self.hunt_lead) return std::nullopt;
  const Figure* prey = nullptr;
  const auto distance = [&](const Figure& f) { return length_squared(f.position - *view.position); };
  const auto is_crew = [&](const Figure& f) { return !now.beliefs.people[f.color].teammate; };
  for (const Figure& other : view.players) {
    if (is_crew(other) && (prey == nullptr || distance(other) < distance(*prey))) prey = &other;
  }
  if (prey == nullptr) return std::nullopt;
  const bool is_watched =
      overdue < self.patience && std::ranges::any_of(view.players, [&](const Figure& other) {
        return &other != prey && is_crew(other) &&
               in_range(other.position, prey->position, self.witness_range);
      });
  if (is_watched && self.hunt_lead == 0) return std::nullopt;
  return walk_up_to(now, *prey, Target::kPlayer, view.kill_ready && !is_watched,
                    {view.kill_ready && !is_watched ? "kill" : "stalk", "they are the nearest"});
}

void SparringWalker::choose_task(const Situation& now) {
  const std::vector<Claim>& claims = now.seen.claims;
  const auto is_open = [&](int station) {
    return claims[station] != Claim::kRuledOut &&
           !now.navigator.is_banned(goal_id(Target::kStation, station));
  };
  if (station_ && *station_ < std::ssize(claims) && is_open(*station_)) return;
  station_.reset();
  std::pair best{true, INT_MAX};
  for (int station = 0; station < std::ssize(claims); ++station) {
    const Offset gap = now.map.source.stations[station].area.center() - *now.seen.play.position;
    const std::pair rank{claims[station] == Claim::kUnknown, chebyshev(gap)};
    if (is_open(station) && rank < best) std::tie(station_, best) = std::tuple{station, rank};
  }
}

void SparringWalker::choose_fake(const Situation& now, int fake_ticks) {
  const std::vector<Place>& stations = now.map.source.stations;
  if (station_ && stations[*station_].area.contains(*now.seen.play.position)) ++ticks_faking_;
  const bool is_over = !station_ || ticks_faking_ > fake_ticks ||
                       now.navigator.is_banned(goal_id(Target::kStation, *station_));
  if (!is_over || stations.empty()) return;
  station_ = now.random.below(static_cast<int>(stations.size()));
  ticks_faking_ = 0;
}

Intent SparringWalker::decide(const Situation& now, const Temperament& self) {
  const bool is_crew = now.beliefs.role != Role::kImposter;
  if (self.kind == SparringKind::kIdler || (!is_crew && !now.beliefs.alive))
    return {.why = {"idle", "it does nothing"}};
  if (std::exchange(round_, now.beliefs.round) != now.beliefs.round) {
    station_.reset();
    // Where the game does not say who called a meeting, it takes the credit.
    has_called_ =
        has_called_ || (std::exchange(wants_button_, false) && now.used_at &&
                        *now.used_at > now.beliefs.tick - now.beliefs.longest_meeting - kTicksPerSecond * 4);
    was_ready_ = false;
  }
  // A bluffer raises the alarm only while it has little cooldown to lose.
  const bool is_bluffing = !is_crew && self.bluffs && now.beliefs.cooling_for < 4 * kTicksPerSecond;
  if (is_bluffing && now.beliefs.round_ticks == 1 && now.beliefs.round > 0)
    wants_button_ = now.random.below(2) == 0;
  if (now.beliefs.alive) {
    if (std::optional<Intent> urgent = is_crew || is_bluffing ? raise_alarm(now, self) : hunt(now, self))
      return *std::move(urgent);
  }
  const bool fell = std::exchange(tasks_done_, now.beliefs.tasks_done) != now.beliefs.tasks_done;
  const int task_ticks = now.beliefs.rules.task_complete_ticks;
  const int timed_ticks = fell ? task_ticks * 7 / 8 : 3 * task_ticks;
  const int fake_ticks = self.times_fakes ? timed_ticks : self.fake_ticks;
  is_crew ? choose_task(now) : choose_fake(now, now.seen.play.kill_ready ? 0 : fake_ticks);
  if (!station_) {
    return {Goal{goal_id(Target::kPatrol, 0), Region::disc(now.map.source.home, 40)},
            Intent::Act::kNone,
            {"home", "it has no task left"}};
  }
  Goal goal = station_goal(now.map, *station_);
  if (!now.map.source.stations[*station_].area.contains(now.upcoming()) &&
      ++steps_ % Temperament::kStride < self.rest)
    return {.why = {"dawdle", "it keeps a stranger's pace"}};
  if (is_crew) return {goal, Intent::Act::kWork, {"task", "it is the nearest"}};
  if (self.vents && !now.beliefs.bodies.empty()) {
    goal = {goal_id(Target::kEscape, 0), goal.region, true, true};
    return {goal, Intent::Act::kNone, {"flee", "a body is near"}};
  }
  return {goal, Intent::Act::kNone, {"fake", "it cannot kill now"}};
}

}  // namespace crewpilot::among_them
