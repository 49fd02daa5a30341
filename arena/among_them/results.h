// What each player scored.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "game/among_them/vocabulary.h"

namespace crewpilot::among_them {

inline constexpr int kTaskPoints = 1;
inline constexpr int kKillPoints = 10;
inline constexpr int kWinPoints = 100;

// One slot's record. It outlasts the player's connection.
struct Score {
  std::string name;
  Role role = Role::kCrew;
  bool won = false;
  int points = 0;
  int tasks = 0, kills = 0;
  int votes_for_players = 0, votes_to_skip = 0, votes_timed_out = 0;
};

// The real server's results object, from the scores by slot.
nlohmann::ordered_json results_json(const std::vector<Score>& scores);

// Counts that the real server does not report.
struct Tally {
  int kills = 0, reports = 0, button_calls = 0, vents = 0, ejections = 0, imposters_ejected = 0;
};

}  // namespace crewpilot::among_them
