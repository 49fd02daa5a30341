// A leader's choice of who changes rooms.
#pragma once

#include "bot/persephone/policy.h"

namespace crewpilot::persephone {

// Call this on the select screen. `coin` is a random bit that stays the same all round. It settles the
// choices that the other leader must not be able to predict.
Intent choose_hostages(const Situation& now, bool coin);

}  // namespace crewpilot::persephone
