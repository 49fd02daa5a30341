// A leader's choice of who changes rooms.
#pragma once

#include "bot/persephone/policy.h"

namespace crewpilot::persephone {

// On the select screen. `coin` must stay the same all round; it decides what the other leader must not
// foresee.
Intent choose_travellers(const Situation& now, bool coin);

}  // namespace crewpilot::persephone
