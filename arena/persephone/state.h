// The complete state of a game at one tick.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/persephone/config.h"
#include "game/buttons.h"
#include "game/physics.h"

namespace crewpilot::persephone {

inline constexpr int kNobody = -1;

// One line.
struct ChatMessage {
  int from = kNobody;  // kNobody for a message from the game itself.
  std::string text;
  std::vector<int> sprites;  // The player for each says::kSprite in the game's own text.
  int tick = 0;
};

struct Whisper {
  std::vector<int> members;                // In joining order.
  std::vector<int> waiting;                // In order of asking.
  std::array<std::vector<int>, 2> offers;  // By Swap, in the order they were made.
  int lead_offer = kNobody;
  std::vector<ChatMessage> messages;

  [[nodiscard]] std::vector<int>& offers_of(Swap swap) { return offers[static_cast<int>(swap)]; }
  // The offers of this kind made by anybody except `player`.
  [[nodiscard]] std::vector<int> offers_to(int player, Swap swap) const;
};

// What one player has learnt of another.
struct Acquaintance {
  bool shown = false;             // It showed its role, one way.
  std::array<bool, 2> swapped{};  // By Swap.

  [[nodiscard]] bool has_swapped(Swap swap) const { return swapped[static_cast<int>(swap)]; }
  [[nodiscard]] bool knows_role() const { return shown || has_swapped(Swap::kRole); }
  [[nodiscard]] bool knows_team() const { return knows_role() || has_swapped(Swap::kColor); }
};

// What a player has open, and its cursors.
struct Menus {
  enum class Tab { kMain, kShout, kInfo };  // The main one is the player's whisper, or else the world.
  struct Picker {
    Swap swap = Swap::kColor;
    int cursor = 0;
  };
  Tab tab = Tab::kMain;
  std::optional<MenuCursor> actions;
  std::optional<Picker> picker;
  int candidate = 0;  // In State::candidates_for().
  int scroll = 0;
};

struct Player {
  std::string name;
  Card card;
  int room = 0;            // 0 or 1, during the summit too.
  bool at_summit = false;  // If so, it is not in its room.
  Motion motion;
  Buttons held, held_before;

  bool leader = false;
  bool chosen = false;                           // Chosen to change rooms.
  bool confirmed = false;                        // It has confirmed the intro's last page.
  int vote = kNobody;                            // For a new leader.
  int whisper = kNobody, waiting_for = kNobody;  // Keys of State::whispers.
  std::array<Acquaintance, kMaxSeats> knows{};

  Menus menus;
  // The message counts when it entered its whisper, when it entered its room, and when it last had the shout
  // view open.
  int whisper_since = 0, room_since = 0, room_read = 0;
  // The ticks at which these end.
  int request_ends = 0, notice_ends = 0, whisper_cooldown_ends = 0, shout_cooldown_ends = 0;
  std::array<int, kItemCount> item_cooldown_ends{};
};

struct Room {
  std::vector<Rect> obstacles;
  std::vector<ChatMessage> messages;
  // The players whom the room's leader has chosen to leave.
  std::vector<int> chosen;
  int cursor = 0;
  bool committed = false;
};

struct State {
  int tick = 0;  // Since the lobby opened.
  Phase phase = Phase::kLobby;
  int timer = 0;  // Ticks left in the phase.
  int clock = 0;  // Ticks since the first round began.
  int round = 0;
  int intro_page = 0;
  int room_size = kMaxRoomSize;
  std::array<Room, 2> rooms;
  std::vector<Player> players;
  std::map<int, Whisper> whispers;
  std::optional<Outcome> outcome;

  [[nodiscard]] int count() const { return static_cast<int>(players.size()); }
  [[nodiscard]] View view_of(int player) const;
  [[nodiscard]] int leader_of(int room) const;
  // The room's players but for its leader, in index order.
  [[nodiscard]] std::vector<int> followers_in(int room) const;
  [[nodiscard]] bool may_vote(int player) const;
  // The choices in a vote for leader: kNobody, the room's other non-leaders, and the player itself.
  [[nodiscard]] std::vector<int> candidates_for(int player) const;
  // How many must leave the room after this round.
  [[nodiscard]] int quota(const Config& config, int room) const;
  // Whether a member of a whisper may use the item, ignoring its cooldown.
  [[nodiscard]] bool is_available(int player, Item item) const;
  // The holders of a key role, or else its Echoes.
  [[nodiscard]] std::vector<int> playing(Role key) const;
  // The first of the team's key pairs to have exchanged roles, or {kNobody, kNobody}.
  [[nodiscard]] std::pair<int, int> key_pair(Team team) const;
  // Whether a key pair of the team has exchanged roles.
  [[nodiscard]] bool qualifies(Team team) const;
};

}  // namespace crewpilot::persephone
