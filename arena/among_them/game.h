// The rules of Among Them and its variants, without rendering or networking.
#pragma once

#include <memory>
#include <string_view>

#include "arena/among_them/config.h"
#include "arena/among_them/dealer.h"
#include "arena/among_them/results.h"
#include "arena/among_them/state.h"
#include "maps/map_source.h"

namespace crewpilot::among_them {

class Game {
 public:
  // The config must have passed check_config(), and the map must outlive the game.
  Game(const MapSource& map, Config config, Dealer dealer);
  // With shuffling_dealer().
  Game(const MapSource& map, const Config& config);

  // These take effect in the next step(). join() works only in the lobby, on a free slot below kMaxPlayers.
  bool join(int slot, std::string name);
  void leave(int slot);
  // A lost connection. True if the player stays in the game, for reconnect(); otherwise they leave.
  bool disconnect(int slot);
  void reconnect(int slot);
  void chat(int slot, std::string_view text);
  void hold(int slot, Buttons buttons);

  // Advances one tick. An empty lobby opens when the game-over timer runs out. It also opens when everyone
  // has left, except that with `max_games` set the game is then a draw.
  void step();
  // The ticks between two frames. It stops early where a game ends, and on either side of a new lobby.
  void step_frame();

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Config& config() const { return config_; }
  [[nodiscard]] const MapSource& map() const { return *map_; }
  // This game's scores by slot, including every slot that the config mentions.
  [[nodiscard]] const std::vector<Score>& scores() const { return scores_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }

  // For setting a scene in a test or a tool.
  State& edit_state() { return state_; }

 private:
  // game.cpp: seats and phases.
  Player* seated(int slot);
  [[nodiscard]] Player newcomer(int slot) const;
  void open_lobby();
  void enter(Screen phase, int ticks = 0);
  bool check_timeouts();
  void step_phase();
  [[nodiscard]] Score blank_score(int slot) const;
  void place_on_ring();
  void step_lobby();
  void deal();
  void reveal_roles();
  void begin_play();
  void step_play();
  void check_win();
  void check_clock();
  void finish(Outcome outcome);

  // play.cpp: one player's turn.
  void take_turn(Player& player);
  void vent(Player& player);
  void report_or_call(Player& player);
  void kill(Player& killer);
  void work(Player& player);
  void note_idling(Player& player, WorldPos before);

  // meeting.cpp
  void call_meeting(const Call& call);
  void open_vote();
  void step_voting();
  void move_cursor(Player& player);
  void count_votes();
  void close_meeting();

  const MapSource* map_;
  Config config_;
  Dealer dealer_;
  State state_;
  std::vector<Score> scores_;
  Tally tally_;
};

}  // namespace crewpilot::among_them
