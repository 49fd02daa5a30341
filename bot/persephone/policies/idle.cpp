// A seat that does nothing, but does not hold up the intro or the choice of who changes rooms.
#include "bot/persephone/policy.h"

namespace crewpilot::persephone {
namespace {

class Idle final : public Policy {
 public:
  Intent decide(const Situation& now) override {
    if (now.seen.view != View::kSelect) return {.why = {"idle", "this policy never moves"}};
    return {.act = Intent::Act::kSend, .why = {"idle", "this policy leaves it to chance"}, .commit = true};
  }
};

}  // namespace

std::unique_ptr<Policy> make_idle_policy() { return std::make_unique<Idle>(); }

}  // namespace crewpilot::persephone
