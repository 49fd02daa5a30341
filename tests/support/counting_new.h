// Counts allocations, by replacing operator new in the test programs.
#pragma once

#include <cstddef>

namespace crewpilot::test {

// By this thread, so far. Always 0 under AddressSanitizer.
std::size_t allocations();

}  // namespace crewpilot::test
