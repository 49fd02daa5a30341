// A game as one web page that needs no other file and runs no script.
#pragma once

#include "game/presentation.h"
#include "record/track.h"

namespace crewpilot::review {

std::string story_of(record::Track& track, const Presentation& game, record::FrameRange range);

}  // namespace crewpilot::review
