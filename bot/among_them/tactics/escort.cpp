#include "bot/among_them/tactics/escort.h"

#include <cmath>

#include "bot/among_them/tactics/following.h"

namespace crewpilot::among_them {
namespace {

constexpr int kAtTheirSide = 8;
constexpr int kTicksToFindOne = 72;
constexpr int kLongestLull = 4;  // In the time that a task takes.
// These two are percent of guilt.
constexpr int kStickiness = 10;
constexpr int kWorthWatching = 50;

}  // namespace

// The game ends with the slowest, so a bot that is well ahead of the others loses nothing by a pause.
bool Escort::has_time_to_spare(const Situation& now) const {
  const Beliefs& beliefs = now.beliefs;
  const auto is_own = [](Claim claim) { return claim > Claim::kUnknown; };
  const auto own_left =
      static_cast<int>(std::ranges::count_if(now.seen.claims, is_own) + std::ssize(now.seen.likely));
  const int own_done = beliefs.rules.tasks_per_player - own_left;
  const int others_done = beliefs.tasks_done - own_done;
  if (own_left == 0 || own_done <= 0 || others_done <= 0 || !beliefs.tasks_left) return false;
  // The others may all be waiting too, each sure that it is ahead.
  if (beliefs.play_ticks - counter_fell_at_ > kLongestLull * beliefs.rules.task_complete_ticks) return false;
  // It takes the others to have paused whenever it did. Otherwise each pause would justify the next.
  const double others_need = 1.0 * (*beliefs.tasks_left - own_left) * ticks_working_ / others_done;
  const double own_need = 1.0 * own_left * ticks_working_ / own_done;
  return own_need + now.settings.escort_spare / (was_free_ ? 2.0 : 1.0) < others_need;
}

// It goes with the most trusted of those whose chance is below `guilt`.
std::optional<Intent> Escort::escort(const Situation& now, int guilt) {
  Scores scores;
  for (Color color = 0; color < kColorCount; ++color) {
    const auto percent = static_cast<int>(std::lround(100 * now.beliefs.guilt[color]));
    if (percent < guilt && can_follow(now, color)) scores.push_back({color, percent});
  }
  const auto best = std::ranges::min_element(
      scores, {}, [&](Weighed w) { return w.score - (w.option == companion_ ? kStickiness : 0); });
  companion_ = best == scores.end() ? std::nullopt : std::optional<Color>(best->option);
  if (!companion_) return std::nullopt;
  const WorldPos spot = ahead_of(now, *now.beliefs.people[*companion_].contact);
  return Intent{Goal{goal_id(Target::kPlayer, *companion_), Region::disc(spot, kAtTheirSide)},
                Intent::Act::kNone,
                {"escort", "it has time to spare, and two together are seldom attacked", scores}};
}

std::optional<Intent> Escort::next(const Situation& now, const WinForecast& odds, bool has_task) {
  if (std::exchange(tasks_done_, now.beliefs.tasks_done) != now.beliefs.tasks_done)
    counter_fell_at_ = now.beliefs.play_ticks;
  const int trusted = now.settings.escort_guilt;
  if (odds.imposters == 0 || trusted == 0) return std::nullopt;
  std::optional<Intent> intent;
  if (now.beliefs.ticks_since_reset() + kTicksToFindOne >= odds.cooldown) {
    was_free_ = !has_task || has_time_to_spare(now);
    intent = evasion_.next(now, was_free_ ? trusted : Evasion::kDangerous);
    if (!intent && was_free_) intent = escort(now, trusted);
  } else {
    evasion_.rest();
    // While it is safe, watching someone at a station shows what they are.
    if (!has_task) intent = escort(now, kWorthWatching);
  }
  if (!intent && has_task) ++ticks_working_;
  return intent;
}

}  // namespace crewpilot::among_them
