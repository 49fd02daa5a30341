// Crewrift's colours, viewport and rules, as data for the code that it shares with Among Them.
#pragma once

#include "game/among_them/rules.h"
#include "game/among_them/viewport.h"

namespace crewpilot::crewrift {

// A Color is the code that the state hash uses. Sprite ids count colours in this order instead, which is also
// that of the slots' default colours.
inline constexpr std::array<Color, kColorCount> kSlotColors = {3,  14, 10, 4,  7, 8, 13, 15,
                                                               11, 6,  2,  12, 5, 1, 9,  0};

constexpr int place_of(Color color) {
  return static_cast<int>(std::ranges::find(kSlotColors, color) - kSlotColors.begin());
}

inline constexpr among_them::Roster kRoster{
    .names = {"gray", "rose", "beige", "red", "pink", "teal", "brown", "orange", "yellow", "maroon", "green",
              "lime", "navy", "purple", "blue", "cyan"},
    .colors = {{{0x28, 0x2a, 0x30},
                {0xf4, 0xa6, 0xc8},
                {0xf0, 0xd7, 0xb7},
                {0xc5, 0x11, 0x11},
                {0xed, 0x54, 0xba},
                {0x38, 0xa9, 0xa5},
                {0x71, 0x49, 0x1e},
                {0xef, 0x7d, 0x0d},
                {0xf5, 0xf5, 0x57},
                {0x6b, 0x2b, 0x3a},
                {0x11, 0x7f, 0x2d},
                {0x50, 0xef, 0x39},
                {0x1b, 0x21, 0x48},
                {0x6b, 0x2f, 0xbb},
                {0x13, 0x2e, 0xd1},
                {0x38, 0xfe, 0xdc}}}};

inline constexpr ScreenPos kEye{64, 64};  // Where a player is on their own screen.
inline constexpr among_them::Viewport kViewport{.view = {-kEye.x, -kEye.y, kScreenSize, kScreenSize},
                                                .sprite = {-9, -13, 18, 18},
                                                .reach = {-72, -68, 145, 145}};

// `rules`, with what no Crewrift config can change.
constexpr among_them::Rules as_variant(among_them::Rules rules) {
  rules.clock_runs_in_meetings = false;
  rules.outcome_on_time = among_them::Outcome::kCrew;
  rules.slide = Slide::kSideways;
  rules.vent_needs_press = true;
  rules.votes_open_on_call = false;
  rules.results_need_players = true;
  return rules;
}

// The real server's defaults.
inline constexpr among_them::Rules kDefaultRules =
    as_variant({.kill_cooldown_ticks = 800, .vote_timer_ticks = 7200, .button_resets_cooldowns = false});
inline constexpr int kMeetingCallTicks = 72;
inline constexpr int kVoteClosingTicks = 48;  // From the last vote to the count.
inline constexpr int kSeatKeptTicks = 720;    // The default of disconnectTimeoutTicks.

inline constexpr std::string_view kHomeRoom = "Bridge";
constexpr Rect button_at(WorldPos home) { return {home.x - 14, home.y - 17, 28, 34}; }

}  // namespace crewpilot::crewrift
