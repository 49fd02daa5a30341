#include "bot/among_them/deduction/fake_task_detector.h"

#include <cmath>

namespace crewpilot::among_them {
namespace {

constexpr int kTimingSlack = 10;  // A task starts while its player still coasts, or a little after.
constexpr int kShortestStand = 24;
constexpr Fraction kNearlyDone{1, 2};  // A task that ends with less done was abandoned, not finished.
// Others' bots also pause at stations that are not theirs, so no number of fakes amounts to proof.
constexpr std::array kFakes = {EvidenceKind::kFakeTask, EvidenceKind::kFakedAgain};

}  // namespace

bool FakeTaskDetector::Stand::saw_arrival() const { return in_sight > ticks + kTimingSlack / 2; }

void FakeTaskDetector::judge(Color color, bool walked_off, int longest, int doubt, double rate,
                             ImposterPosterior& posterior) {
  const Stand& stand = stands_[color];
  if (!stand.at_station || stand.ticks < kShortestStand) return;
  if (stand.fell_at) {
    if (stand.shares_fall) return;
    if (walked_off && stand.saw_arrival() && stand.ticks <= *stand.fell_at + 2 * kTimingSlack)
      longest_task_ = std::max(longest_task_, stand.fell_at);
    // Someone else's task may have ended just then.
    const int window = walked_off ? stand.ticks - *stand.fell_at + kTimingSlack / 2 : 3 * kTimingSlack;
    const double by_chance = std::clamp(1 - std::exp(-rate * (window + 2 * doubt)), 0.1, 1.0);
    return posterior.note(EvidenceKind::kDidTask, color, -std::log10(by_chance));
  }
  const bool is_over = walked_off || stand.ticks > longest;
  if (is_over && fakes_[color] < std::ssize(kFakes)) posterior.note(kFakes[fakes_[color]++], color);
}

void FakeTaskDetector::update(const PlayView& before, const PlayView& now, const MapSource& map,
                              const RuleLearner& rules, double rate, ImposterPosterior& posterior) {
  if (!before.tasks_left || !now.tasks_left) return forget_stands();
  const int own = before.progress && !now.progress && before.progress >= kNearlyDone ? 1 : 0;
  const int fall = *before.tasks_left - *now.tasks_left - own;
  // Frames are lost at random, so two tasks' counts of them differ by about the root of their length.
  const RuleLearner::Span task = rules.task_frames();
  const int doubt = rules.has_gaps() ? static_cast<int>(1.5 * std::sqrt(task.least)) : 0;
  const int slack = kTimingSlack + doubt;
  const int longest = task.most + kTimingSlack + slack;
  const auto fits_fall = [&](const Stand& stand) {
    return fall > 0 && (!stand.saw_arrival() || stand.ticks >= task.least - slack);
  };
  // An imposter who waits at its victim's station must not get the credit for their task.
  const auto fitting = std::ranges::count_if(
      stands_, [&](const Stand& stand) { return stand.at_station && fits_fall(stand); });
  for (Color color = 0; color < kColorCount; ++color) {
    Stand& stand = stands_[color];
    const auto figure = std::ranges::find(now.players, color, &Figure::color);
    if (figure == now.players.end()) {
      if (stand.in_sight > 0) judge(color, false, longest, doubt, rate, posterior);
      stand = {};
      continue;
    }
    ++stand.in_sight;
    if (fits_fall(stand)) std::tie(stand.fell_at, stand.shares_fall) = std::pair{stand.ticks, fitting > fall};
    if (std::ranges::count(before.players, *figure) == 0) {
      judge(color, true, longest, doubt, rate, posterior);
      stand = {stand.in_sight};
    } else if (++stand.ticks == kShortestStand) {
      stand.at_station = std::ranges::any_of(
          map.stations, [&](const Place& s) { return s.area.contains(figure->position); });
    }
  }
}

}  // namespace crewpilot::among_them
