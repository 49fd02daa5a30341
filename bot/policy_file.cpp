#include "bot/policy_file.h"

#include <nlohmann/json.hpp>

#include "base/bad_data.h"
#include "base/files.h"
#include "base/json_field.h"
#include "base/spelling.h"

namespace crewpilot {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMaxPolicyBytes = std::size_t{1} << 20;
constexpr std::string_view kDefault = "default";

std::string_view without_group(std::string_view key) { return key.substr(key.rfind('.') + 1); }

// A key in the wrong group, or in none, is nearest to itself in the right one.
std::string suggestion_for(std::string_view unknown, SettingFields fields) {
  std::vector<std::string_view> keys = {"policy", "version"};
  for (const SettingField& field : fields) {
    keys.push_back(field.key);
    keys.push_back(field.key.substr(0, field.key.find('.')));
  }
  const std::string_view name = without_group(unknown);
  const auto distance = [&](std::string_view key) { return edit_distance(name, without_group(key)); };
  const std::string_view nearest = std::ranges::min(keys, {}, distance);
  const bool is_near = distance(nearest) <= std::max<std::ptrdiff_t>(2, std::ssize(name) / 2);
  return is_near ? fmt::format(R"( (did you mean "{}"?))", nearest) : "";
}

void read_settings(const JsonField& object, const std::string& prefix, SettingFields fields) {
  for (const std::string& name : object.keys()) {
    const std::string key = prefix + name;
    if (key == "policy" || key == "version") continue;
    const auto field = std::ranges::find(fields, key, &SettingField::key);
    const bool is_group =
        std::ranges::any_of(fields, [&](const SettingField& f) { return f.key.starts_with(key + '.'); });
    if (field == fields.end() && !is_group) {
      const std::string shown = printable(key);
      throw BadData(R"(there is no setting "{}"{})", shown, suggestion_for(shown, fields));
    }
    const std::optional<JsonField> value = object.find(name);
    if (!value) continue;
    if (is_group) {
      read_settings(*value, key + '.', fields);
    } else if (int* const* number = std::get_if<int*>(&field->value)) {
      **number = value->integer(field->least, field->most);
    } else {
      *std::get<bool*>(field->value) = value->boolean();
    }
  }
}

// With no `defaults`, it adds every field.
Json with_settings(Json object, SettingFields fields, SettingFields defaults = {}) {
  const auto value_of = [](const SettingField& field) {
    return std::visit([](const auto* value) { return Json(*value); }, field.value);
  };
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!defaults.empty() && value_of(fields[i]) == value_of(defaults[i])) continue;
    const std::string_view key = fields[i].key;
    const std::size_t dot = key.find('.');
    Json& group = dot == std::string_view::npos ? object : object[std::string(key.substr(0, dot))];
    group[std::string(without_group(key))] = value_of(fields[i]);
  }
  return object;
}

}  // namespace

Result<PolicyText> policy_text(const std::string& source, const Result<void>& as_name) {
  const std::size_t first = source.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && (source[first] == '{' || source[first] == '['))
    return PolicyText{source, "the inline policy"};
  if (as_name) return PolicyText{Json{{"policy", source}}.dump(), source};
  std::error_code ignored;
  if (source.find_first_of("./") == std::string::npos && !std::filesystem::exists(source, ignored))
    return bad_input("{}, or give settings as JSON", as_name.error().message);
  const Result<std::string> text = read_file(source, kMaxPolicyBytes);
  if (!text) return error_of(text);
  return PolicyText{*text, source};
}

std::string read_policy(std::string_view json, SettingFields fields) {
  const JsonField root = JsonField::parse(json);
  if (const auto version = root.find("version"); version && version->wide_integer() != kPolicyVersion)
    version->refuse(fmt::format("{} for this crewpilot", kPolicyVersion));
  const auto named = root.find("policy");
  std::string name = named ? named->text() : std::string(kDefault);
  read_settings(root, "", fields);
  return name;
}

std::string write_policy(const std::string& name, SettingFields fields, int indent) {
  return with_settings({{"version", kPolicyVersion}, {"policy", name}}, fields).dump(indent);
}

std::string label_policy(const std::string& name, SettingFields fields, SettingFields defaults) {
  const Json named = name == kDefault ? Json::object() : Json{{"policy", name}};
  const Json changed = with_settings(named, fields, defaults);
  return changed.size() == named.size() ? name : changed.dump();
}

std::string changes_in(const std::string& group, SettingFields fields, SettingFields defaults) {
  return with_settings(Json::object(), fields, defaults).value(group, Json::object()).dump();
}

}  // namespace crewpilot
