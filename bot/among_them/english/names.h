// Works out which names belong together, and who is being spoken to.
#pragma once

#include "bot/among_them/english/pattern.h"

namespace crewpilot::among_them::english {

// Makes one NAME of a list such as "red, blue and green", and a WE of "red and I". Gives a YOU its player,
// and replaces the "who" of "red who vented".
Words group_names(const Words& words);

}  // namespace crewpilot::among_them::english
