#include "bot/persephone/policy.h"

#include "base/files.h"

namespace crewpilot::persephone {

// The build lists the files in policies/.
#define CREWPILOT_POLICY(NAME) std::unique_ptr<Policy> make_##NAME##_policy();
#include "policies.inc"
#undef CREWPILOT_POLICY

Result<PolicyMaker> find_policy(const std::string& name) {
  const std::pair<std::string_view, PolicyMaker> policies[] = {
#define CREWPILOT_POLICY(NAME) {#NAME, make_##NAME##_policy},
#include "policies.inc"
#undef CREWPILOT_POLICY
  };
  std::string names;
  for (const auto& [known, make] : policies) {
    if (name == known) return make;
    names.append(names.empty() ? "" : ", ").append(known);
  }
  return bad_input("Persephone's Escape has no policy named \"{}\"; use one of {}", printable(name), names);
}

}  // namespace crewpilot::persephone
