// A game as one web page that needs no other file and runs no script.
#pragma once

#include "record/track.h"

namespace crewpilot::review {

std::string story_of(record::Track& track, record::FrameRange range);

}  // namespace crewpilot::review
