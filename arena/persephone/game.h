// The rules of Persephone's Escape, without rendering or networking.
#pragma once

#include <string_view>

#include "arena/persephone/state.h"
#include "base/random.h"

namespace crewpilot::persephone {

// Counts for the results.
struct Tally {
  int whispers = 0, admissions = 0, color_swaps = 0, role_swaps = 0, usurps = 0;
};

class Game {
 public:
  explicit Game(Config config);

  // These take effect in the next step(). join() appends a player, and only to a lobby that is not full.
  bool join(std::string name);
  // Only in the lobby. The later players are renumbered.
  void leave(int player);
  void chat(int player, std::string_view text);
  void hold(int player, Buttons buttons);
  // Clears the player's buttons for this tick and the last.
  void forget_buttons(int player);

  // One tick. When the game-over timer runs out, a new lobby opens with the same players.
  void step();
  // Abandons the current game.
  void open_lobby();

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Config& config() const { return config_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  // The current game's seed. The first game uses the config's, and each later game adds one.
  [[nodiscard]] std::uint64_t seed() const { return seed_; }

  // For setting a scene in a test or a tool.
  State& edit_state() { return state_; }

 private:
  // game.cpp: seats and phases.
  WorldPos random_spot();
  void enter(Phase phase, int ticks);
  void step_lobby();
  void deal();
  void step_intro();
  [[nodiscard]] bool is_phase_over() const;
  void next_phase();
  void start_round();
  void start_selection();
  void start_summit();
  void start_exchange();
  void change_rooms();
  void finish();

  // turns.cpp: one player's buttons, on whichever screen it has.
  void take_turn(int player);
  void walk(int player);
  void in_world(int player, Buttons pressed);
  void in_shout(int player, Buttons pressed);
  void in_info(int player, Buttons pressed);
  void in_selection(int player, Buttons pressed);
  void in_whisper(int player, Buttons pressed);
  void in_actions(int player, MenuCursor& cursor, Buttons pressed);
  void in_picker(int player, Menus::Picker& picker, Buttons pressed);
  bool switch_tab(int player, Buttons pressed);
  void vote(int player, int candidate);
  void make_leader(int player);

  // whispers.cpp
  [[nodiscard]] int near_member(int player) const;
  int open_whisper(int player);
  void seat_in(int player, int whisper);
  void request_entry(int player, int whisper);
  void cancel_request(int player);
  void leave_whisper(int player);
  void run(int player, Item item);
  void offer(int player, Swap swap);
  void exchange(int player, int other, Swap swap);
  void grant_entry(int player);
  Whisper& whisper_of(int player) { return state_.whispers.at(state_.players[player].whisper); }
  // Appends `line`, one of the constants in `says`, with these players' sprites in it.
  void tell(std::vector<ChatMessage>& messages, std::string_view line, std::vector<int> players) const;

  Config config_;
  std::uint64_t seed_;
  Random random_;
  State state_;
  Tally tally_;
  int whispers_opened_ = 0;
};

}  // namespace crewpilot::persephone
