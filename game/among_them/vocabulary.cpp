#include "game/among_them/vocabulary.h"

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

}  // namespace crewpilot::among_them
