// The build makes a list of these for each game, from the files in its policies/ folder.
#pragma once

#include <string_view>

namespace crewpilot {

template <class Function>
struct NamedPolicy {
  std::string_view name;
  Function* make;
};

}  // namespace crewpilot
