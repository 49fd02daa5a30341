// A reading of a gauge, such as a progress bar.
#pragma once

#include <compare>

namespace crewpilot {

// A share of a whole, rounded down to a number of equal steps: the true share is at least `count / steps`,
// and less than `(count + 1) / steps`. Comparisons are by value, and exact.
struct Fraction {
  int count = 0;
  int steps = 1;

  friend constexpr bool operator==(Fraction a, Fraction b) { return a.count * b.steps == b.count * a.steps; }
  friend constexpr std::weak_ordering operator<=>(Fraction a, Fraction b) {
    return a.count * b.steps <=> b.count * a.steps;
  }
};

}  // namespace crewpilot
