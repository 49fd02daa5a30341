// A policy and its settings as JSON that people edit. docs/persephone.md lists the keys.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "bot/persephone/settings.h"

namespace crewpilot::persephone {

struct PolicySpec {
  std::string name = "default";  // As for find_policy().
  BotSettings settings;
};

// `source` is a policy's name, inline JSON or a JSON file. A setting that is left out has its default.
Result<PolicySpec> load_policy(const std::string& source);
// From JSON alone. `name` is for errors.
Result<PolicySpec> parse_policy(std::string_view json, std::string_view name);

// With every setting, on one line unless `indent` is given.
std::string policy_json(const PolicySpec& spec, int indent = -1);
// The shortest source that loads as `spec`.
std::string policy_label(const PolicySpec& spec);

}  // namespace crewpilot::persephone
