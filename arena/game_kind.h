// The words in which a game's results are written, read and reported. Every game has two teams.
#pragma once

#include <array>
#include <compare>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

namespace crewpilot::arena {

// The first team or the second; or, as an outcome, neither. A game's own enums of teams and outcomes are in
// this order, and convert to it.
struct Side {
  int index = 0;

  constexpr Side() = default;
  constexpr explicit Side(int place) : index(place) {}
  template <class Enum>
  requires std::is_enum_v<Enum>
  constexpr Side(Enum own) : index(static_cast<int>(own)) {}  // NOLINT(google-explicit-constructor)
  friend constexpr auto operator<=>(Side, Side) = default;
};
inline constexpr std::array kTeams = {Side(0), Side(1)};
inline constexpr Side kDraw(2);
inline constexpr std::array kOutcomes = {kTeams[0], kTeams[1], kDraw};

inline constexpr int kResultsVersion = 1;

struct GameKind {
  struct Caption {
    const char* key;
    const char* text;
  };

  std::string_view name;             // As --game takes it.
  std::array<const char*, 2> teams;  // In outcomes, flags and setups.
  std::array<const char*, 2> roles;  // What a member of each is, in reports and as a column of `results`.
  int max_players = 0;
  bool has_points = false;              // Otherwise a score is only the win again.
  bool has_votes = false;               // Its results count those that timed out.
  std::string_view default_config;      // What to call it.
  std::span<const char* const> events;  // The keys of a line's `events`.
  std::span<const Caption> event_rows;  // For a report. "{key}" is an event's count.
  Caption marked_heat;                  // The layer of heat between the routes and the stalls.

  [[nodiscard]] const char* role(Side side) const { return roles[side.index]; }
  [[nodiscard]] const char* outcome(Side side) const { return side == kDraw ? "draw" : teams[side.index]; }
  // By its name as a team or as a role.
  [[nodiscard]] std::optional<Side> team_named(std::string_view word) const;
};

// The first is that of a results line that names no game.
std::span<const GameKind* const> game_kinds();
inline const GameKind& default_kind() { return *game_kinds().front(); }
// Null if there is none.
const GameKind* kind_named(std::string_view name);

}  // namespace crewpilot::arena
