// What each player scored.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "game/among_them/vocabulary.h"

namespace crewpilot::among_them {

inline constexpr int kTaskPoints = 1;
inline constexpr int kKillPoints = 10;
inline constexpr int kWinPoints = 100;
inline constexpr int kMissedVotePenalty = 10;
inline constexpr int kIdleTicks =
    480;  // A crewmate with tasks left loses a point for each such spell of standing idle.
inline constexpr int kTimeoutReward = -100;

// One slot's record. It outlasts the player's connection.
struct Score {
  std::string name;
  Role role = Role::kCrew;
  bool won = false;
  int points = 0;
  int tasks = 0, kills = 0;
  int votes_for_players = 0, votes_to_skip = 0, votes_timed_out = 0;
  bool has_role = true;                              // False if none was dealt and the config fixes none.
  bool vacant = false;                               // Nobody sat here in this game.
  bool dealt = false;                                // Its player was there for the deal.
  bool never_came = false, never_came_back = false;  // Its absence ended the game.
  int penalties = 0;

  // For training. No results object has it.
  [[nodiscard]] int reward() const { return points - penalties; }
};

// The real server's results object, from the scores by slot.
nlohmann::ordered_json results_object(const std::vector<Score>& scores);
std::string results_json(const std::vector<Score>& scores);

// Over several games the real server adds up points and counts by name, and lists them by each name's last
// slot. The role and the win are those of the last game.
class Totals {
 public:
  void add(const std::vector<Score>& game);
  [[nodiscard]] const std::vector<Score>& by_slot() const { return by_slot_; }

 private:
  std::map<std::string, Score> by_name_;
  std::vector<Score> by_slot_;
};

// The placeholder score for a slot that nobody has taken.
Score vacant_score(int slot);

// Counts that the real server does not report.
struct Tally {
  int kills = 0, reports = 0, button_calls = 0, vents = 0, ejections = 0, imposters_ejected = 0;
};

}  // namespace crewpilot::among_them
