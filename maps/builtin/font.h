// Our own six-row typeface.
#pragma once

#include "maps/art.h"

namespace crewpilot::builtin {

// No two glyphs are alike and only the space has an empty column, so text can be read back from pixels.
Font make_font();

}  // namespace crewpilot::builtin
