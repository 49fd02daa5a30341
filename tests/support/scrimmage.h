// A game in which slot 0 is the real bot, and the test moves everyone else by hand.
#pragma once

#include <set>

#include "bot/among_them/policy_bot.h"
#include "tests/support/match.h"
#include "tests/support/stage.h"

namespace crewpilot::test {

class Scrimmage {
 public:
  struct Setup {
    SharedMap map;
    // JSON members, without their braces. They replace the short waits that it starts with.
    std::string config;
    int latency = 0;
    SharedMap bot_map;  // If not the arena's.
    int jitter = 0;
    bool is_crewrift = false;  // Then the home and the button are both at the drawing's H.
  };
  // It runs to the first frame of play. The other players start out of everyone's way, at (0, 0).
  explicit Scrimmage(const Setup& setup);

  void step();
  // Whether `done` came true within that many ticks.
  bool until(const std::function<bool()>& done, int most_ticks);
  bool until(among_them::Screen phase, int most_ticks);
  void run(int ticks) {
    until([] { return false; }, ticks);
  }

  [[nodiscard]] among_them::Game& game() { return match_.game(); }
  [[nodiscard]] const Account& account() { return *match_.simulation().account(); }
  [[nodiscard]] among_them::State& state() { return game().edit_state(); }
  [[nodiscard]] among_them::Player& player(int slot) { return state().players[slot]; }
  [[nodiscard]] WorldPos at(int slot) { return player(slot).motion.position; }
  void place(int slot, WorldPos where) { player(slot).motion = {where}; }
  // For one tick.
  void press(int slot, Buttons buttons);
  // The same, without waiting for it to land.
  void order(int slot, Buttons buttons) { orders_[slot].buttons = buttons; }
  // Someone else calls one, and the bot's vote comes back once it is cast.
  void call_meeting();
  int await_vote();

  [[nodiscard]] const among_them::PolicyBot& bot() const {
    return dynamic_cast<const among_them::PolicyBot&>(match_.bot(0));
  }
  std::set<std::string_view> stages;  // Of all its decisions so far.

 private:
  std::array<Action, among_them::kMaxPlayers> orders_;
  AmongThemMatch match_;
};

}  // namespace crewpilot::test
