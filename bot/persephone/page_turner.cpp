#include "bot/persephone/page_turner.h"

#include <climits>

namespace crewpilot::persephone {
namespace {

constexpr int kLastPage = 3;
constexpr int kTurnApart = 12;  // Ticks between two players' turns: more than the lag.
constexpr int kDrawnTurns = 64;
constexpr int kMostTurnsBack = 5;  // Give in to a player who keeps turning forward.
constexpr int kLastSeconds = 3;
constexpr int kHurriedHold = 2;  // Ticks held, and then as many released.

}  // namespace

void PageTurner::observe(const Observation& seen) {
  if (seen.view < View::kIntroRoster || seen.view > View::kIntroSchedule) return;
  const int page = static_cast<int>(seen.view) - static_cast<int>(View::kIntroRoster);
  if (page < page_) ++turns_back_;
  if (std::exchange(page_, page) != page) {
    since_turn_ = 0;
    has_confirmed_ = false;
  }
  ++since_turn_;
  ++shown_[page];
}

std::optional<Buttons> PageTurner::hurry(const Observation& seen) {
  if (seen.briefing.seconds_left.value_or(INT_MAX) > kLastSeconds) return std::nullopt;
  return shown_[kLastPage] == 0 && hurried_ticks_++ / kHurriedHold % 2 == 0 ? kRight : Buttons{};
}

// Right does what A does here, and is harmless if it lands after the intro's end.
Buttons PageTurner::due(const Observation& seen, int page_ticks, Random& random) {
  // Take the largest of three random turns, so that early turns are rare and far apart.
  if (!drawn_turn_)
    drawn_turn_ = std::max({random.below(kDrawnTurns), random.below(kDrawnTurns), random.below(kDrawnTurns)});
  // Only the first few turns are far apart: one of those players will act, and time is limited.
  const int own_turn = seen.self ? std::min(*seen.self, 3) * kTurnApart + *seen.self * 2 : *drawn_turn_;
  const int turn = keeps_the_pages_ ? 0 : own_turn;
  const bool was_skipped =
      std::any_of(shown_.begin(), shown_.begin() + page_, [&](int ticks) { return ticks < page_ticks / 2; });
  if (was_skipped && turns_back_ < kMostTurnsBack)
    return since_turn_ > turn + kTurnApart / 2 ? kLeft : Buttons{};
  const int overdue = std::min(since_turn_, shown_[page_] - page_ticks);
  if (page_ < kLastPage) {
    keeps_the_pages_ = keeps_the_pages_ || (overdue > turn && seen.self);
    return overdue > turn ? kRight : Buttons{};
  }
  return overdue > 0 && !std::exchange(has_confirmed_, true) ? kRight : Buttons{};
}

}  // namespace crewpilot::persephone
