#include "game/among_them/vocabulary.h"

#include <algorithm>

namespace crewpilot::among_them {

std::string_view name_of(Screen screen) {
  constexpr std::string_view kNames[] = {"lobby",       "role_reveal", "playing",   "voting",
                                         "vote_result", "game_over",   "game_info", "meeting_call",
                                         "spectator",   "unknown"};
  return kNames[static_cast<int>(screen)];
}

std::string_view name_of(Role role) { return role == Role::kCrew ? "crew" : "imposter"; }

std::string_view name_of(Outcome outcome) {
  constexpr std::string_view kNames[] = {"crew", "imposters", "draw"};
  return kNames[static_cast<int>(outcome)];
}

std::optional<Color> color_named(std::string_view name) {
  const auto* found = std::find(kColorNames.begin(), kColorNames.end(), name);
  if (found == kColorNames.end()) return std::nullopt;
  return static_cast<Color>(found - kColorNames.begin());
}

}  // namespace crewpilot::among_them
