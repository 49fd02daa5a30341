// Writes a claim about a role as a shout that people can read, and parses the shouts of others.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

struct Claim {
  enum class Plan {
    kNone,
    kMeet,   // It will be at its team's meeting place.
    kCross,  // Its partner is in the other room.
    kDone,   // It has swapped roles with its partner.
  };
  Role role = Role::kShade;  // A key role, or a team's plain one.
  Plan plan = Plan::kNone;
  std::optional<int> about;  // The player, if it is not the speaker.
  friend bool operator==(const Claim&, const Claim&) = default;
};

// For a key role or a plain one.
constexpr Team team_of(Role role) {
  return role == Role::kHades || role == Role::kCerberus || role == Role::kShade ? Team::kShades
                                                                                 : Team::kNymphs;
}
constexpr Role plain_role_of(Team team) { return team == Team::kShades ? Role::kShade : Role::kNymph; }
// Hades or Persephone.
constexpr Role principal_of(Team team) { return team == Team::kShades ? Role::kHades : Role::kPersephone; }

// One line of chat: "I AM HADES. MEET WEST".
std::string phrase(const Claim& claim);
// The inverse of phrase(). It also accepts other wordings, and letters that could not be read.
std::optional<Claim> understand(std::string_view text);

}  // namespace crewpilot::persephone
