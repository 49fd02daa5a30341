#include "bot/among_them/settings_json.h"

#include "base/bad_data.h"
#include "bot/among_them/policy.h"
#include "bot/among_them/settings_fields.h"

namespace crewpilot::among_them {

Result<PolicySpec> parse_policy(std::string_view json, std::string_view name) {
  Result<PolicySpec> spec = parsing(name, "`crewpilot policy` prints every setting", [&] {
    PolicySpec read;
    read.name = read_policy(json, fields_of(read.settings));
    const Physics& physics = read.settings.assumed.physics;
    if (physics.friction_num > physics.friction_den)
      throw BadData("assumed.frictionNum is above frictionDen");
    return read;
  });
  if (!spec) return spec;
  if (const auto found = find_policy(spec->name); !found)
    return bad_input("{}: {}", name, found.error().message);
  return spec;
}

Result<PolicySpec> load_policy(const std::string& source) {
  return policy_text(source, find_policy(source).map([](const PolicyMaker&) {}))
      .and_then([](const PolicyText& text) { return parse_policy(text.json, text.origin); });
}

std::string policy_json(const PolicySpec& spec, int indent) {
  BotSettings settings = spec.settings;
  return write_policy(spec.name, fields_of(settings), indent);
}

std::string policy_label(const PolicySpec& spec) {
  BotSettings settings = spec.settings;
  BotSettings defaults;
  return label_policy(spec.name, fields_of(settings), fields_of(defaults));
}

std::string changed_rules_json(const Rules& rules) {
  BotSettings settings{.assumed = rules};
  BotSettings defaults;
  return changes_in("assumed", fields_of(settings), fields_of(defaults));
}

}  // namespace crewpilot::among_them
