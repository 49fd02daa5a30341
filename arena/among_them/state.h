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

  Buttons held, held_before;  // On this tick and the one before.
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
  std::optional<int> last_message_tick;  // In this meeting.
};

struct Body {
  Color color = 0;
  WorldPos position;
  int tick = 0;  // The tick of the kill.
};

struct ChatMessage {
  Color color = 0;
  std::string text;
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

  [[nodiscard]] int tasks_left() const;
  // Null for a slot that is not seated.
  [[nodiscard]] const Player* in_slot(int slot) const;
};

}  // namespace crewpilot::among_them
