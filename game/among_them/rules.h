// The numbers that a server may change.
#pragma once

#include "game/among_them/vocabulary.h"
#include "game/physics.h"

namespace crewpilot::among_them {

// The defaults are the league's. A client is told none of them. Times are in ticks, ranges in pixels.
struct Rules {
  Physics physics;
  int min_players = 8;
  int imposter_count = 2;
  bool auto_imposter_count = true;  // (players - 3) / 2, and none below five players.
  int tasks_per_player = 8;
  int task_complete_ticks = 72;
  int kill_cooldown_ticks = 900;
  int kill_range = 20;
  int report_range = 20;
  int vent_range = 16;
  int button_calls = 1;
  int start_wait_ticks = 120;
  int role_reveal_ticks = 120;
  int vote_timer_ticks = 6000;
  int vote_result_ticks = 72;
  int message_cooldown_ticks = 100;
  int game_over_ticks = 360;
  int max_ticks = 10000;  // 0: no limit.
  bool show_task_arrows = true;

  // No config sets these. They are where variants of the game differ.
  bool button_resets_cooldowns = true;  // A meeting for a body always restarts the kill cooldowns.
  bool clock_runs_in_meetings = true;   // Whether they count toward `max_ticks`.
  Outcome outcome_on_time = Outcome::kDraw;
  Slide slide = Slide::kDiagonal;
  bool vent_needs_press = false;      // Otherwise holding B is enough.
  bool votes_open_on_call = true;     // Otherwise a pause comes first, and a late press of A does nothing.
  bool results_need_players = false;  // The results lose their winners if everyone leaves during game over.

  [[nodiscard]] constexpr int imposters_among(int players) const {
    const int automatic = players < 5 ? 0 : (players - 3) / 2;
    return std::min(auto_imposter_count ? automatic : imposter_count, players - 1);
  }
};

inline constexpr int kVentCooldownTicks = 30;
inline constexpr int kMaxChatLength = 320;
inline constexpr int kChatMessagesKept = 6;

}  // namespace crewpilot::among_them
