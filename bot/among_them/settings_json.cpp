#include "bot/among_them/settings_json.h"

#include <cctype>
#include <nlohmann/json.hpp>
#include <numeric>

#include "bot/among_them/policy.h"
#include "bot/among_them/settings_fields.h"
#include "game/files.h"
#include "maps/bad_data.h"
#include "maps/json_field.h"

namespace crewpilot::among_them {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMaxPolicyBytes = std::size_t{1} << 20;

std::string_view without_group(std::string_view key) { return key.substr(key.rfind('.') + 1); }

// Levenshtein's, blind to case.
int edit_distance(std::string_view a, std::string_view b) {
  std::vector<int> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : a) {
    int diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const int change = std::tolower(letter) == std::tolower(b[j - 1]) ? 0 : 1;
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + change}));
    }
  }
  return row.back();
}

// A key in the wrong group, or in none, is nearest to itself in the right one.
std::string_view nearest_key(std::string_view unknown) {
  BotSettings any;
  std::vector<std::string_view> keys = {"policy", "version"};
  for (const SettingField& field : fields_of(any)) {
    keys.push_back(field.key);
    keys.push_back(field.key.substr(0, field.key.find('.')));
  }
  return std::ranges::min(keys, {}, [&](std::string_view key) {
    return edit_distance(without_group(unknown), without_group(key));
  });
}

void read_settings(const JsonField& object, const std::string& prefix, BotSettings& settings) {
  const auto fields = fields_of(settings);
  for (const std::string& name : object.keys()) {
    const std::string key = prefix + name;
    if (key == "policy" || key == "version") continue;
    const auto* field = std::ranges::find(fields, key, &SettingField::key);
    const bool is_group =
        std::ranges::any_of(fields, [&](const SettingField& f) { return f.key.starts_with(key + '.'); });
    if (field == fields.end() && !is_group) {
      const std::string shown = printable(key);
      throw BadData(R"(there is no setting "{}" (did you mean "{}"?))", shown, nearest_key(shown));
    }
    const std::optional<JsonField> value = object.find(name);
    if (!value) continue;
    if (is_group) {
      read_settings(*value, key + '.', settings);
    } else if (int* const* number = std::get_if<int*>(&field->value)) {
      **number = value->integer(field->least, field->most);
    } else {
      *std::get<bool*>(field->value) = value->boolean();
    }
  }
}

PolicySpec read_policy(const JsonField& root) {
  PolicySpec spec;
  if (const auto version = root.find("version"); version && version->wide_integer() != kPolicyVersion)
    version->refuse(fmt::format("{} for this crewpilot", kPolicyVersion));
  if (const auto name = root.find("policy")) spec.name = name->text();
  read_settings(root, "", spec.settings);
  const Physics& physics = spec.settings.assumed.physics;
  if (physics.friction_num > physics.friction_den) throw BadData("assumed.frictionNum is above frictionDen");
  return spec;
}

enum class Which { kAll, kChanged };

Json with_settings(Json object, BotSettings settings, Which which) {
  BotSettings defaults;
  const auto fields = fields_of(settings);
  const auto default_fields = fields_of(defaults);
  const auto value_of = [](const SettingField& field) {
    return std::visit([](const auto* value) { return Json(*value); }, field.value);
  };
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (which == Which::kChanged && value_of(fields[i]) == value_of(default_fields[i])) continue;
    const std::string_view key = fields[i].key;
    const std::size_t dot = key.find('.');
    Json& group = dot == std::string_view::npos ? object : object[std::string(key.substr(0, dot))];
    group[std::string(without_group(key))] = value_of(fields[i]);
  }
  return object;
}

}  // namespace

Result<PolicySpec> parse_policy(std::string_view json, std::string_view name) {
  Result<PolicySpec> spec = parsing(name, "`crewpilot policy` prints every setting",
                                    [&] { return read_policy(JsonField::parse(json)); });
  if (!spec) return spec;
  if (const auto found = find_policy(spec->name); !found)
    return bad_input("{}: {}", name, found.error().message);
  return spec;
}

Result<PolicySpec> load_policy(const std::string& source) {
  const std::size_t first = source.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && (source[first] == '{' || source[first] == '['))
    return parse_policy(source, "the inline policy");
  const auto named = find_policy(source);
  if (named) return PolicySpec{source};
  std::error_code ignored;
  if (source.find_first_of("./") == std::string::npos && !std::filesystem::exists(source, ignored))
    return bad_input("{}, or give settings as JSON", named.error().message);
  const Result<std::string> text = read_file(source, kMaxPolicyBytes);
  if (!text) return error_of(text);
  return parse_policy(*text, source);
}

std::string policy_json(const PolicySpec& spec, int indent) {
  return with_settings({{"version", kPolicyVersion}, {"policy", spec.name}}, spec.settings, Which::kAll)
      .dump(indent);
}

std::string policy_label(const PolicySpec& spec) {
  const Json name = spec.name == PolicySpec().name ? Json::object() : Json{{"policy", spec.name}};
  const Json changed = with_settings(name, spec.settings, Which::kChanged);
  return changed.size() == name.size() ? spec.name : changed.dump();
}

std::string changed_rules_json(const Rules& rules) {
  return with_settings(Json::object(), {.assumed = rules}, Which::kChanged)
      .value("assumed", Json::object())
      .dump();
}

}  // namespace crewpilot::among_them
