// Persephone's Escape in self-play.
#pragma once

#include "arena/persephone/config.h"
#include "arena/selfplay/venue.h"

namespace crewpilot::persephone {

std::shared_ptr<const selfplay::Venue> make_venue(Config config);

}  // namespace crewpilot::persephone
