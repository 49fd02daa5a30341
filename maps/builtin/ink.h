// The palette by name, and noise to scatter it with.
#pragma once

#include "base/random.h"
#include "game/bitscreen/palette.h"

namespace crewpilot::builtin {

// White is the colour of text and yellow that of radar dots, so the ship uses both sparingly.
inline constexpr Color kBlack = 0, kSilver = 1, kWhite = 2, kRed = 3, kPink = 4, kSlate = 5, kBrown = 6,
                       kOrange = 7, kYellow = 8, kPlum = 9, kGreen = 10, kLime = 11, kNavy = 12,
                       kLavender = 13, kBlue = 14, kPeach = 15;

// A number in 0..count-1 that depends on nothing but the arguments, so that moving one thing on the ship
// does not repaint the rest.
constexpr int noise(int x, int y, int count) {
  return Random(static_cast<std::uint64_t>(x) * 65537U + static_cast<std::uint64_t>(y)).below(count);
}

}  // namespace crewpilot::builtin
