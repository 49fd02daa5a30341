// Small pictures written as text, so that they can be read and edited in the source.
#pragma once

#include <string_view>
#include <vector>

#include "maps/image.h"

namespace crewpilot::builtin {

// A sheet holds pictures side by side with spaces between them: the n-th word of each line is a row of the
// n-th picture, and the rows of one picture are equally long. A pixel is a palette index in lower-case
// hexadecimal, '.' for clear, or '#' for ink (index 2).
std::vector<Image> read_sheet(std::string_view sheet);

}  // namespace crewpilot::builtin
