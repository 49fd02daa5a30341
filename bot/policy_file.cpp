#include "bot/policy_file.h"

#include <nlohmann/json.hpp>

#include "base/bad_data.h"
#include "base/files.h"
#include "base/json_field.h"
#include "base/json_line.h"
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
    if (key == "policy" || key == "version" || key == "code") continue;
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
    } else if (!field->words.empty()) {
      const auto word = std::ranges::find(field->words, value->trimmed_text());
      if (word == field->words.end()) value->refuse(fmt::format("one of {}", fmt::join(field->words, ", ")));
      *std::get<int*>(field->value) = static_cast<int>(word - field->words.begin());
    } else if (double* const* real = std::get_if<double*>(&field->value)) {
      **real = value->number(field->least, field->most);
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
    if (!field.words.empty()) return Json(field.words[*std::get<int*>(field.value)]);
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

std::string no_such_policy(const GameList& games, std::string_view name) {
  std::vector<std::string_view> names;
  for (const GameDefinition* game : games) {
    for (const std::string_view known : game->policy_names) {
      if (known == name) return "";
      if (std::ranges::count(names, known) == 0) names.push_back(known);
    }
  }
  return fmt::format("there is no policy named \"{}\"; use one of {}", printable(name),
                     fmt::join(names, ", "));
}

Result<LoadedPolicy> load_script(const GameDefinition& game, LoadedPolicy policy, const PolicyText& text) {
  if (!text.venue) {
    return bad_input("{}: they name the Python policy {}, which runs only if you name it", text.origin,
                     printable(policy.name));
  }
  if (script_loader() == nullptr) {
    return bad_input(
        "{}: this crewpilot has no Python; run `pip install .` in its checkout, and use the `crewpilot` "
        "command "
        "that it installs",
        printable(policy.name));
  }
  // A file of settings names its script from its own folder.
  const std::filesystem::path beside = std::filesystem::path(text.origin).parent_path() / policy.name;
  if (std::error_code ignored; text.origin != policy.name && std::filesystem::exists(beside, ignored)) {
    Json json = Json::parse(policy.json);
    json["policy"] = beside.string();
    policy = game.read_policy(json_line(json));
  }
  return script_loader()(game, std::move(policy), *text.venue);
}

}  // namespace

Result<PolicyText> policy_text(const GameList& games, const std::string& source, Venue venue) {
  const std::size_t first = source.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && (source[first] == '{' || source[first] == '['))
    return PolicyText{source, "the inline policy", venue};
  const std::string unknown = no_such_policy(games, source);
  if (unknown.empty() || is_script(source)) return PolicyText{json_line({{"policy", source}}), source, venue};
  std::error_code ignored;
  if (source.find_first_of("./") == std::string::npos && !std::filesystem::exists(source, ignored))
    return bad_input("{}, or give settings as JSON", unknown);
  return read_file(source, kMaxPolicyBytes).map([&](const std::string& json) {
    return PolicyText{json, source, venue};
  });
}

Result<LoadedPolicy> parse_policy(const GameDefinition& game, const PolicyText& text) {
  const std::string fix = fmt::format("`crewpilot policy{}` prints every setting",
                                      game.is_default ? "" : fmt::format(" --game {}", game.name));
  Result<LoadedPolicy> policy = parsing(text.origin, fix, [&] { return game.read_policy(text.json); });
  if (policy && is_script(policy->name)) return load_script(game, *std::move(policy), text);
  const std::string unknown = policy ? no_such_policy({&game}, policy->name) : "";
  if (!unknown.empty()) return bad_input("{}: {}", text.origin, unknown);
  return policy;
}

Result<LoadedPolicy> load_policy(const GameDefinition& game, const std::string& source, Venue venue) {
  return policy_text({&game}, source, venue).and_then([&](const PolicyText& text) {
    return parse_policy(game, text);
  });
}

bool has_settings_of(const GameDefinition& game, const PolicyText& text) {
  const std::function<bool(const JsonField&, const JsonField&)> covers = [&](const JsonField& known,
                                                                             const JsonField& given) {
    return !known.is_object() || !given.is_object() ||
           std::ranges::all_of(given.keys(), [&](const std::string& key) {
             const std::optional<JsonField> setting = known.find(key);
             return setting && covers(*setting, given.find(key).value_or(*setting));
           });
  };
  return parsing("", "",
                 [&] {
                   return covers(JsonField::parse(game.read_policy("{}").json), JsonField::parse(text.json));
                 })
      .value_or(false);
}

LoadedPolicy read_policy_fields(std::string_view json, SettingFields fields, SettingFields defaults) {
  const JsonField root = JsonField::parse(json);
  if (const auto version = root.find("version"); version && version->wide_integer() != kPolicyVersion)
    version->refuse(fmt::format("{} for this crewpilot", kPolicyVersion));
  const auto named = root.find("policy");
  const std::string name = named ? named->text() : std::string(kDefault);
  read_settings(root, "", fields);
  const Json only_name = name == kDefault ? Json::object() : Json{{"policy", name}};
  const Json changed = with_settings(only_name, fields, defaults);
  return {name, changed.size() == only_name.size() ? name : changed.dump(),
          with_settings({{"version", kPolicyVersion}, {"policy", name}}, fields).dump()};
}

std::string changes_in(const std::string& group, SettingFields fields, SettingFields defaults) {
  return with_settings(Json::object(), fields, defaults).value(group, Json::object()).dump();
}

}  // namespace crewpilot
