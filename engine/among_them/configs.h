// What the scenarios of the game and its variants make of a config.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "arena/among_them/config.h"

namespace crewpilot::among_them {

// The rules that differ from `usual`, and the slots less their names and tokens, which self-play does not
// use.
nlohmann::ordered_json changed_config(const Config& config, const Rules& usual);

// Where a config's map is. The real server also looks in data/.
std::string configured_map(const std::string& path);

}  // namespace crewpilot::among_them
