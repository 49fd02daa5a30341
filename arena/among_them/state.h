// The complete state of a game at one tick.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/among_them/vocabulary.h"
#include "game/buttons.h"
#include "game/physics.h"

namespace crewpilot::among_them {

struct Task {
  int station = 0;
  bool done = false;
};

struct Player {
  int slot = 0;
  std::string name;
  Color color = 0;
  Role role = Role::kCrew;
  bool alive = true;
  bool admitted = true;  // False while an empty seat stays in the list. See Variant::keeps_seats.

  Buttons held;         // The last mask received.
  Buttons pressed;      // Those that went down since the last tick, where buttons are buffered.
  Buttons held_before;  // Those that the last tick applied.
  WorldPos spawn;
  Motion motion;
  bool flipped = false;

  std::vector<Task> tasks;  // In dealt order.
  int task_in_hand = -1;    // A station, or -1.
  int progress = 0;

  int kill_cooldown = 0;
  int vent_cooldown = 0;
  int button_calls_used = 0;

  int cursor = 0;
  int vote = kNoVote;
  int last_message_tick = 0;

  int last_move_tick = 0;         // Idle time counts from it.
  std::optional<int> dropped_at;  // The tick count when the connection was lost, while the seat is kept.

  // The buttons that this tick applies, and those of them that count as newly pressed.
  [[nodiscard]] Buttons applied() const { return held | pressed; }
  [[nodiscard]] Buttons fresh() const { return pressed | held.fresh_since(held_before); }
};

struct Body {
  Color color = 0;
  WorldPos position;
  int tick = 0;  // The tick of the kill.
  int slot = 0;
};

struct ChatMessage {
  Color color = 0;
  std::string text;
  int slot = 0;
  friend bool operator==(const ChatMessage&, const ChatMessage&) = default;
};

// What began a meeting.
struct Call {
  int caller = 0;            // A slot.
  std::optional<Body> body;  // None for the button.
};

struct CastVote {
  int vote = kNoVote;
  int cursor = 0;
};

struct State {
  int tick = 0;  // Since the lobby opened.
  Screen phase = Screen::kLobby;
  int timer = 0;                // Ticks left in the phase, in those that have a limit.
  int clock = 0;                // Ticks that count toward the time limit.
  std::vector<Player> players;  // Its order matters: the rules go through this list.
  std::vector<Body> bodies;
  std::vector<ChatMessage> messages;
  bool meeting_resets_cooldowns = true;
  int ejected = -1;  // A list index, or -1.
  std::optional<Outcome> outcome;
  std::optional<Call> call;  // The latest.
  int closing_timer = 0;     // Ticks to the count, once the last vote is in.

  // No rule reads these. A replay's state hash does.
  int play_began = -1;  // A tick.
  int next_slot = 0;    // Each join moves it on to a free one.
  std::array<int, static_cast<int>(Screen::kSpectator)> stopped_timers{};  // As each phase left `timer`.
  std::vector<CastVote> last_votes;                                        // As the last meeting left them.
  int last_ejected = 0;  // As the last count left `ejected`.

  [[nodiscard]] bool has_votes() const { return phase == Screen::kVoting || phase == Screen::kVoteResult; }
  [[nodiscard]] int timer_of(Screen of) const {
    return of == phase ? timer : stopped_timers[static_cast<int>(of)];
  }
  [[nodiscard]] int tasks_left() const;
  // Null for a slot that is not seated.
  [[nodiscard]] const Player* in_slot(int slot) const;
};

}  // namespace crewpilot::among_them
