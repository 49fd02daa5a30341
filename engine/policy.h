// `policy`: checks a policy, and gives it with every setting.
#pragma once

#include "engine/context.h"

namespace crewpilot::engine {

struct PolicyOptions {
  std::string policy = "default", game;
};

// JSON for people to edit.
Result<std::string> describe_policy(const Context& context, const PolicyOptions& options);

}  // namespace crewpilot::engine
