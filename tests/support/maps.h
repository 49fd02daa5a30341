// The maps that tests play on.
#pragma once

#include <string>

#include "maps/map.h"

namespace crewpilot::test {

// One of the real game's maps, by the name of its JSON file.
SharedMap real_map(const std::string& file);
inline SharedMap skeld() { return real_map("map.json"); }
inline SharedMap vanta9() { return real_map("vanta9.json"); }

}  // namespace crewpilot::test
