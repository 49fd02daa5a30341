// A `.resources` file: named rectangles, as the CSS that a design tool exports.
#pragma once

#include <string>
#include <vector>

#include "base/geometry.h"
#include "base/result.h"

namespace crewpilot::crewrift {

struct Resource {
  std::string name;
  Rect area;
  int line = 0;  // Of its name, from 1.
};

// In the order of the file. As in the game, a block that is not a whole rectangle with a colour is left out;
// `warn` is told if it looks as if it were meant to be one. Throws BadData.
std::vector<Resource> read_resources(std::string_view text, const Notify& warn);

}  // namespace crewpilot::crewrift
