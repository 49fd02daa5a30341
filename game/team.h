// Every game has two teams, and ends in a win for one of them or in a draw.
#pragma once

#include <array>
#include <compare>
#include <type_traits>

namespace crewpilot {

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

}  // namespace crewpilot
