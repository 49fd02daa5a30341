// A policy and its settings as JSON that people edit. docs/policies.md lists the keys.
#pragma once

#include <string>
#include <string_view>

#include "bot/among_them/settings.h"
#include "bot/policy_file.h"

namespace crewpilot::among_them {

using crewpilot::kPolicyVersion;

struct PolicySpec {
  std::string name = "default";  // As for find_policy().
  BotSettings settings;
};

// `source` is a policy's name, inline JSON or a JSON file. A setting that is left out has its default.
Result<PolicySpec> load_policy(const std::string& source);
// From JSON alone. `name` is for errors.
Result<PolicySpec> parse_policy(std::string_view json, std::string_view name);

// With every setting, for parse_policy() to read back. It is one line unless `indent` is given.
std::string policy_json(const PolicySpec& spec, int indent = -1);
// The shortest source that loads as `spec`: its name, or JSON with the settings that are not the defaults.
std::string policy_label(const PolicySpec& spec);

// The rules that are not the league's, as an object with the keys of a server's config.
std::string changed_rules_json(const Rules& rules);

}  // namespace crewpilot::among_them
