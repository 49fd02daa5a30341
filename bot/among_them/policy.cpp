#include "bot/among_them/policy.h"

#include "base/files.h"

namespace crewpilot::among_them {

// The build lists the files in policies/.
#define CREWPILOT_POLICY(NAME) std::unique_ptr<Policy> make_##NAME##_policy(Role role);
#include "policies.inc"
#undef CREWPILOT_POLICY

Result<PolicyMaker> find_policy(const std::string& name) {
  std::string names;
#define CREWPILOT_POLICY(NAME)                    \
  if (name == #NAME) return make_##NAME##_policy; \
  names += ", " #NAME;
#include "policies.inc"
#undef CREWPILOT_POLICY
  return bad_input("there is no policy named \"{}\"; use one of {}", printable(name), names.substr(2));
}

}  // namespace crewpilot::among_them
