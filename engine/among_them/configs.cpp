#include "engine/among_them/configs.h"

#include <nlohmann/json.hpp>

#include "bot/among_them/settings_fields.h"

namespace crewpilot::among_them {

nlohmann::ordered_json changed_config(const Config& config, const Rules& usual) {
  BotSettings settings{.assumed = config.rules};
  BotSettings defaults{.assumed = usual};
  auto json = nlohmann::ordered_json::parse(changes_in("assumed", fields_of(settings), fields_of(defaults)));
  for (const SlotConfig& slot : config.slots) {
    auto& entry = json["slots"].emplace_back(nlohmann::ordered_json::object());
    if (slot.role) entry["role"] = name_of(*slot.role);
    if (slot.color) entry["color"] = config.variant.roster->names[*slot.color];
    if (slot.tasks) entry["tasks"] = *slot.tasks;
  }
  return json;
}

std::string configured_map(const std::string& path) {
  const std::filesystem::path in_data = std::filesystem::path("data") / path;
  std::error_code ignored;
  return !path.empty() && !std::filesystem::exists(path, ignored) && exists(in_data, ignored)
             ? in_data.string()
             : path;
}

}  // namespace crewpilot::among_them
