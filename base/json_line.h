// JSON as one line of output.
#pragma once

#include <nlohmann/json.hpp>

namespace crewpilot {

// A name is whatever bytes a player sent, so those that are not UTF-8 are replaced.
inline std::string json_line(const nlohmann::ordered_json& json) {
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace crewpilot
