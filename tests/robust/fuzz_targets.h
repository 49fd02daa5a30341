// Each parser that we wrote, as a function of any bytes. libFuzzer and the seeded tests share them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crewpilot::test {

struct FuzzTarget {
  std::string_view name;
  // Returns whether the bytes were accepted. It throws, or a sanitizer speaks, only if there is a bug.
  bool (*run)(std::string_view bytes);
  // Inputs that it accepts, to start from.
  std::vector<std::string> (*seeds)();
};

const std::vector<FuzzTarget>& fuzz_targets();

}  // namespace crewpilot::test
