// A policy's name and settings as JSON that people edit, for any game.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "base/result.h"

namespace crewpilot {

inline constexpr int kPolicyVersion = 1;

struct SettingField {
  std::string_view key;  // "group.name" for one inside a group.
  std::variant<int*, bool*> value;
  int least = 0, most = 0;  // The range of an int.
};
using SettingFields = std::span<const SettingField>;

struct PolicyText {
  std::string json;
  std::string origin;  // For errors.
};

// The JSON that `source` stands for: inline JSON, a file, or a policy's name if `as_name` holds no error.
Result<PolicyText> policy_text(const std::string& source, const Result<void>& as_name);

// Sets the fields that `json` has, and returns the policy's name. Throws BadData.
std::string read_policy(std::string_view json, SettingFields fields);

// With every field. It is one line unless `indent` is given.
std::string write_policy(const std::string& name, SettingFields fields, int indent);
// The name alone if `fields` equal `defaults`, and otherwise JSON with those that differ.
std::string label_policy(const std::string& name, SettingFields fields, SettingFields defaults);
// The object of one group's fields that differ.
std::string changes_in(const std::string& group, SettingFields fields, SettingFields defaults);

}  // namespace crewpilot
