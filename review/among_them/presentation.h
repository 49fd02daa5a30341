// How the viewer and the exports show Among Them.
#pragma once

#include "game/presentation.h"

namespace crewpilot::among_them {

const Presentation& presentation();

}  // namespace crewpilot::among_them
