// Watches Among Them without playing, for `perceive` and for frame dumps.
#pragma once

#include "game/bot.h"
#include "perception/among_them/perception.h"

namespace crewpilot::among_them {

std::unique_ptr<Bot> make_observer(std::unique_ptr<Perception> perception);

}  // namespace crewpilot::among_them
