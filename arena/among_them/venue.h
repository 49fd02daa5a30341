// Among Them in self-play.
#pragma once

#include "arena/selfplay/venue.h"

namespace crewpilot::among_them {

// The bots play on `bot_map`. The config must have passed check_config().
std::shared_ptr<const selfplay::Venue> make_venue(SharedMap map, SharedMap bot_map, Config config);

}  // namespace crewpilot::among_them
