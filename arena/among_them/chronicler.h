// Keeps the account of a game, from its true state. No bot sees it.
#pragma once

#include <bitset>

#include "arena/among_them/parts.h"
#include "game/account.h"

namespace crewpilot::among_them {

class Chronicler {
 public:
  explicit Chronicler(const Parts& parts) : map_(parts.map), viewport_(parts.viewport) {}

  // Call it after each frame. A new lobby starts the account afresh.
  void note(const Game& game);
  // It is whole once the game has an outcome.
  [[nodiscard]] const Account& account() const { return account_; }

 private:
  using Slots = std::bitset<kMaxPlayers>;
  enum Activity {
    kWorking,
    kWalking,
    kDetours,
    kStanding,
    kDone,
    kCooling,
    kHunting,
    kOut,
    kMeetings,
    kCount
  };

  // A walk with tasks left, from one task, meeting or death to the next.
  struct Leg {
    WorldPos from;
    int ticks = 0;  // On the move.
  };

  // As of the last frame.
  struct Seat {
    WorldPos position;
    bool alive = true;
    int kills = 0, tasks_done = 0, vent_cooldown = 0;
    bool has_voted = false;
    std::optional<int> absent_since = 0;
    Leg leg;
    std::array<int, kCount> ticks{};
    Slots saw_kill, saw_vent, saw_near_body;  // Whom this player saw.
    Slots named_by;                           // Who has spoken of this player, or voted for them.
  };

  void note_absences(const Game& game);
  void note_time(const Game& game, const Player& player);
  void end_leg(const Game& game, const Player& player, WorldPos to);
  void note_kills(const Game& game);
  void note_vents(const Game& game);
  void note_company_of_bodies(const State& state);
  void note_meeting(const Game& game);
  void note_chat(const Game& game);
  void note_vote(const State& state, const Player& voter);
  void finish(const Game& game);
  [[nodiscard]] const char* ending_of(const Game& game) const;
  [[nodiscard]] bool sees(const Player& viewer, WorldPos place) const;

  SharedMap map_;
  Viewport viewport_;
  Account account_;
  std::array<Seat, kMaxPlayers> seats_;
  int frame_ = -1;
  int tick_ = 0;
  Screen phase_ = Screen::kLobby;
  Tally tally_;
  bool has_begun_ = false, is_over_ = false;
  bool in_meeting_ = false, vote_opened_ = false;
};

}  // namespace crewpilot::among_them
