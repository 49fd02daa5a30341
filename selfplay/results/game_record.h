// A results line, read back.
#pragma once

#include "game/account.h"
#include "game/game_list.h"
#include "selfplay/results/heat.h"

namespace crewpilot::selfplay {

// In a line's `entrants`, it marks the seats that no entrant had.
inline constexpr std::string_view kFillerName = "filler";

struct SeatRecord {
  std::optional<Side> role;  // None for a slot that nobody took.
  std::string policy;        // Empty in a line from `serve`.
  bool won = false;
  int score = 0, votes_timed_out = 0;
  int stalls = 0, crashes = 0, late_frames = 0;
  std::string entrant;  // Empty unless the line has `entrants`.

  // What a report calls whoever had the seat. Empty if that is not known.
  [[nodiscard]] const std::string& player() const { return entrant.empty() ? policy : entrant; }
};

struct SetupRecord {
  std::string id;  // Empty, with all the rest, in a line from `serve`.
  std::string map_id;
  std::string config = "{}";  // As JSON.
  std::string json = "null";
  std::vector<std::pair<std::string, std::string>> facts;     // All but the ids, as names and values to show.
  std::vector<std::pair<std::string, std::string>> entrants;  // A league's, as names and policies.
};

struct GameRecord {
  std::uint64_t seed = 0;
  Side outcome = kDraw;
  int ticks = 0;
  SetupRecord setup;
  std::vector<SeatRecord> seats;
  Heat heat;
  std::uint64_t digest = 0;  // Of the line's content, however it is spaced.
  const GameDefinition* definition = nullptr;
  std::vector<int> counts;      // In the order of the game's events. Empty if the line has none.
  std::string source;           // Of a game that a league played: it tells the game from all others.
  bool is_scores_only = false;  // As a league's results are. Its seed, length and events are not known.
  bool is_partial = false;      // It was pieced together from logs. Its scores and events are not known.
  std::optional<Account> account;

  // Tells the game from all others, unless it is from `serve`.
  [[nodiscard]] std::string key() const {
    return source.empty() ? fmt::format("{} {}", setup.id, seed) : source;
  }

  // Such a game says nothing of how well anyone plays.
  [[nodiscard]] bool crashed() const {
    return std::ranges::any_of(seats, [](const SeatRecord& seat) { return seat.crashes > 0; });
  }
};

// A line from version 0.1.0 has its commands as they were typed. Any other comes back as it is. It must be a
// game's line.
std::string without_stored_secrets(std::string_view line);

// The record holds no secret. `name` is for errors.
Result<GameRecord> parse_game(const GameList& games, std::string_view line, std::string_view name);

}  // namespace crewpilot::selfplay
