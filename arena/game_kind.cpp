#include "arena/game_kind.h"

#include <algorithm>

#include "arena/among_them/result_line.h"
#include "arena/persephone/result_line.h"

namespace crewpilot::arena {

std::optional<Side> GameKind::team_named(std::string_view word) const {
  for (const Side side : kTeams) {
    if (word == teams[side.index] || word == roles[side.index]) return side;
  }
  return std::nullopt;
}

std::span<const GameKind* const> game_kinds() {
  static constexpr std::array kKinds = {&among_them::kKind, &persephone::kKind};
  return kKinds;
}

const GameKind* kind_named(std::string_view name) {
  const auto found = std::ranges::find(game_kinds(), name, &GameKind::name);
  return found != game_kinds().end() ? *found : nullptr;
}

}  // namespace crewpilot::arena
