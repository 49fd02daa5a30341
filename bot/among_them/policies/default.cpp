// The strongest play that we know, in either role.
#include "bot/among_them/crew.h"
#include "bot/among_them/imposter.h"

namespace crewpilot::among_them {

std::unique_ptr<Policy> make_default_policy(Role role) {
  return role == Role::kCrew ? make_crew_policy() : make_imposter_policy();
}

}  // namespace crewpilot::among_them
