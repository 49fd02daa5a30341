#include "nav/exploring/prober.h"

namespace crewpilot {
namespace {

constexpr int kLookAhead = 8;
constexpr int kShortestMove = 8;  // Ticks; from rest, that is ten pixels.
constexpr int kLongestMove = 48;

}  // namespace

int turn_to_free(int heading, const FreeRays& rays) {
  for (int turn = 0; turn <= 2; ++turn) {
    const int left = (heading + 8 - turn) % 8;
    const int right = (heading + turn) % 8;
    const int longer = rays[left] > rays[right] ? left : right;
    if (rays[longer] >= kLookAhead) return longer;
  }
  // On a patterned floor no ray gets far, and turning to the longest on every tick would only oscillate.
  const auto* longest = std::ranges::max_element(rays);
  return *longest >= kLookAhead ? static_cast<int>(longest - rays.begin()) : heading;
}

Offset Prober::step(const FreeRays& rays, Random& random) {
  if (--ticks_left_ <= 0) {
    heading_ = (heading_ + random.between(1, 7)) % 8;
    ticks_left_ = std::min(kLongestMove, kShortestMove + 4 * moves_ + random.below(4));
    moves_ = std::min(moves_ + 1, kLongestMove);
  }
  heading_ = turn_to_free(heading_, rays);
  return kCompass[heading_];
}

}  // namespace crewpilot
