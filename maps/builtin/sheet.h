// Small pictures written as text, so that they can be read and edited in the source.
#pragma once

#include <string_view>
#include <vector>

#include "maps/art.h"
#include "maps/image.h"

namespace crewpilot::builtin {

// A sheet holds pictures side by side with spaces between them: the n-th word of each line is a row of the
// n-th picture, and the rows of one picture are equally long. A pixel is a palette index in lower-case
// hexadecimal, '.' for clear, or '#' for ink (index 2).
std::vector<Image> read_sheet(std::string_view sheet);

// Our six-row typeface. No two glyphs are alike and only the space has an empty column, so text can be read
// back from pixels.
Font make_font();

}  // namespace crewpilot::builtin
