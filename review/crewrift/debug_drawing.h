// Draws a bot's route and intent on its own screen, for the server to keep in its replay.
#pragma once

#include "record/tick.h"

namespace crewpilot::crewrift {

// Whole Sprite v1 records, since a server exits on any other bytes. They take under 2 KB whatever the mind
// holds, and need no earlier drawing, so a replay can be opened anywhere. Empty if there is nothing to show.
std::string debug_drawing(const record::Mind& mind);

}  // namespace crewpilot::crewrift
