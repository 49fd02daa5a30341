#include "bot/among_them/policy.h"

#include "bot/among_them/crew.h"
#include "bot/among_them/imposter.h"
#include "game/files.h"

namespace crewpilot::among_them {
namespace {

// A seat that does nothing, but does not hold up a meeting.
class IdlePolicy final : public Policy {
 public:
  Intent decide(const Situation& /*now*/) override { return {.why = {"idle", "this policy never moves"}}; }
  Ballot vote(const Situation& /*now*/) override {
    return {.final = true, .why = {"idle", "this policy always skips"}};
  }
};

}  // namespace

Result<PolicyMaker> find_policy(const std::string& name) {
  if (name == "default")
    return [](Role role) { return role == Role::kCrew ? make_crew_policy() : make_imposter_policy(); };
  if (name == "idle") return [](Role) { return std::make_unique<IdlePolicy>(); };
  return bad_input("there is no policy named \"{}\"; use default or idle", printable(name));
}

}  // namespace crewpilot::among_them
