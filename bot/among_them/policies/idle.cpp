// A seat that does nothing, but does not hold up a meeting.
#include "bot/among_them/policy.h"

namespace crewpilot::among_them {
namespace {

class Idle final : public Policy {
 public:
  Intent decide(const Situation& /*now*/) override { return {.why = {"idle", "this policy never moves"}}; }
  Ballot vote(const Situation& /*now*/) override {
    return {.final = true, .why = {"idle", "this policy always skips"}};
  }
};

}  // namespace

std::unique_ptr<Policy> make_idle_policy(Role /*role*/) { return std::make_unique<Idle>(); }

}  // namespace crewpilot::among_them
