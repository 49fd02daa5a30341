// Crewrift's server settings, and its leagues' variants.
#pragma once

#include "arena/among_them/config.h"

namespace crewpilot::crewrift {

using among_them::Config;

inline constexpr std::string_view kDefaultVariant = "crewrift-prime";

// `source` is a variant's name, inline JSON or the name of a file. JSON changes the variant that its field
// "variant" names, or else the default one.
Result<Config> load_config(const std::string& source);

// From the JSON in a replay's header. Throws BadData.
Config read_replay_config(std::string_view json);

}  // namespace crewpilot::crewrift
