// How the viewer and the exports show Crewrift.
#pragma once

#include "game/presentation.h"

namespace crewpilot::crewrift {

const Presentation& presentation();

}  // namespace crewpilot::crewrift
