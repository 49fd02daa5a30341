#include "game/bitmap.h"

#include <bit>

namespace crewpilot {

int Bitmap::count() const {
  int total = 0;
  for (const std::uint64_t word : words_) total += std::popcount(word);
  return total;
}

}  // namespace crewpilot
