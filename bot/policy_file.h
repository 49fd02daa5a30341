// A policy's name and settings as JSON that people edit, for any game. docs/policies.md gives the format.
#pragma once

#include <algorithm>
#include <variant>

#include "bot/named_policy.h"
#include "bot/script.h"
#include "game/game_list.h"

namespace crewpilot {

inline constexpr int kPolicyVersion = 1;

struct PolicyText {
  std::string json;
  std::string origin;  // For errors.
  // Where any script that it names will play. With nothing, as for the text in a log, a script is refused.
  std::optional<Venue> venue;
};
// The JSON that `source` stands for: inline JSON, a file, a script, or the name of a policy of one of
// `games`.
Result<PolicyText> policy_text(const GameList& games, const std::string& source, Venue venue = Venue::kArena);
// A setting that is left out has its default.
Result<LoadedPolicy> parse_policy(const GameDefinition& game, const PolicyText& text);
// Both of those.
Result<LoadedPolicy> load_policy(const GameDefinition& game, const std::string& source,
                                 Venue venue = Venue::kArena);
// Whether the game has every setting that the text names, whatever their values.
bool has_settings_of(const GameDefinition& game, const PolicyText& text);

// The rest is for writing a GameDefinition::read_policy.

struct SettingField {
  std::string_view key;  // "group.name" for one inside a group.
  std::variant<int*, bool*, double*> value;
  int least = 0, most = 0;                  // The range of a number.
  std::span<const std::string_view> words;  // If it has any, an int is written as the word in that place.
};
using SettingFields = std::span<const SettingField>;

// Sets the `fields` that `json` has, and fills in all but `make_bot`. Throws BadData.
LoadedPolicy read_policy_fields(std::string_view json, SettingFields fields, SettingFields defaults);
// The JSON object of one group's fields that differ from their defaults.
std::string changes_in(const std::string& group, SettingFields fields, SettingFields defaults);

template <class Function>
std::vector<std::string_view> policy_names(std::span<const NamedPolicy<Function>> policies) {
  std::vector<std::string_view> names(policies.size());
  std::ranges::transform(policies, names.begin(), &NamedPolicy<Function>::name);
  return names;
}

template <class Settings, class Function>
struct ConfiguredPolicy {
  Settings settings;
  Function* make = nullptr;  // Null if no policy has that name.
  LoadedPolicy loaded;
};

// The game gives the fields of its Settings, through a function fields_of(Settings&). Throws BadData.
template <class Settings, class Function>
ConfiguredPolicy<Settings, Function> configure_policy(std::string_view json,
                                                      std::span<const NamedPolicy<Function>> policies) {
  ConfiguredPolicy<Settings, Function> policy;
  Settings defaults;
  policy.loaded = read_policy_fields(json, fields_of(policy.settings), fields_of(defaults));
  const auto found = std::ranges::find(policies, policy.loaded.name, &NamedPolicy<Function>::name);
  if (found != policies.end()) policy.make = found->make;
  return policy;
}

}  // namespace crewpilot
