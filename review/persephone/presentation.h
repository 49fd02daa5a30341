// How the viewer and the exports show Persephone's Escape.
#pragma once

#include "game/presentation.h"

namespace crewpilot::persephone {

const Presentation& presentation();

}  // namespace crewpilot::persephone
