#include "bot/among_them/deduction/rule_learner.h"

#include <cstdlib>

namespace crewpilot::among_them {
namespace {

constexpr int kStrideFrames = 16;
constexpr int kLongestWalk = 32;  // Between two frames. Any further is a vent, or a position put right.
constexpr int kLeastSteps = 3;    // Fewer steps of progress than this say little of when a task will end.

}  // namespace

// After n of a task's d ticks, its progress is n / d rounded down, which bounds d on both sides.
void RuleLearner::time_task(const PlayView& before, const PlayView& now) {
  if (!now.progress || now.progress < before.progress || !before.progress) working_frames_ = 0;
  if (!now.progress || ++working_frames_ <= most_working_frames_) return;
  most_working_frames_ = working_frames_;
  const auto [done, steps] = *now.progress;
  task_frames_ = {.least = working_frames_ * steps / (done + 1)};
  if (done >= kLeastSteps) task_frames_.most = working_frames_ * steps / done;
}

void RuleLearner::measure_speed(const PlayView& before, const PlayView& now) {
  const int step = before.exact && now.exact ? chebyshev(*now.position - *before.position) : INT_MAX;
  if (step <= kLongestWalk) {
    longest_step_ = std::max(longest_step_, step);
    if (++stride_frames_ < kStrideFrames) return;
    longest_stride_ = std::max(longest_stride_, chebyshev(*now.position - stride_from_));
  }
  stride_frames_ = 0;
  stride_from_ = now.position.value_or(WorldPos{});
}

void RuleLearner::count_tasks(const Observation& seen) {
  if (deal_.frames++ < kTicksPerSecond && !deal_.tasks) deal_.tasks = seen.play.tasks_left;
  deal_.has_worked = deal_.has_worked || seen.play.progress;
  // Only on a map do the claims cover every station, once each.
  if (deal_.has_worked || seen.role != Role::kCrew || !seen.play.fits_map) return;
  const auto count = [&](Claim claim) { return static_cast<int>(std::ranges::count(seen.claims, claim)); };
  const int sure = count(Claim::kRadar) + count(Claim::kIcon);
  deal_.own_tasks = {sure, sure + count(Claim::kUnknown)};
}

void RuleLearner::update(const PlayView& before, const Observation& seen) {
  time_task(before, seen.play);
  measure_speed(before, seen.play);
  count_tasks(seen);
}

Rules RuleLearner::corrected(Rules assumed, std::optional<int> seated) const {
  Rules rules = assumed;
  rules.task_complete_ticks =
      std::min(std::max(rules.task_complete_ticks, task_frames_.least), task_frames_.most);
  rules.kill_range = std::max(rules.kill_range, kill_range_);
  rules.physics.max_speed =
      std::max(rules.physics.max_speed, (longest_stride_ - 1) * rules.physics.scale / kStrideFrames);
  if (!seated || deal_.tasks.value_or(0) == 0) return rules;

  // The crew are dealt equal shares of the tasks, so few numbers of imposters fit the counter.
  const int expected = assumed.imposters_among(*seated);
  int least_surprise = INT_MAX;
  for (int imposters = 1; 2 * imposters < *seated; ++imposters) {
    const auto [share, rest] = std::div(*deal_.tasks, *seated - imposters);
    const int surprise = 2 * magnitude(imposters - expected) + (share == assumed.tasks_per_player ? 0 : 3);
    if (rest != 0 || share < deal_.own_tasks.least || share > deal_.own_tasks.most ||
        surprise >= least_surprise)
      continue;
    least_surprise = surprise;
    rules.auto_imposter_count = false;
    rules.imposter_count = imposters;
    rules.tasks_per_player = share;
  }
  return rules;
}

}  // namespace crewpilot::among_them
