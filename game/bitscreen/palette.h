// The sixteen colours of a frame.
#pragma once

#include <array>
#include <cstdint>

#include "base/rgb.h"

namespace crewpilot {

using Color = std::uint8_t;  // A palette index, 0..15.
inline constexpr int kColorCount = 16;
inline constexpr Color kClear = 255;  // A transparent pixel, in sprites and imported layers.

using Palette = std::array<Rgb, kColorCount>;

// PICO-8's colours, in the order that the games really use.
inline constexpr Palette kPalette = {{
    {0, 0, 0},        // 0 black
    {194, 195, 199},  // 1 light grey
    {255, 241, 232},  // 2 white
    {255, 0, 77},     // 3 red
    {255, 119, 168},  // 4 pink
    {95, 87, 79},     // 5 dark grey
    {171, 82, 54},    // 6 brown
    {255, 163, 0},    // 7 orange
    {255, 236, 39},   // 8 yellow
    {126, 37, 83},    // 9 purple
    {0, 135, 81},     // 10 green
    {0, 228, 54},     // 11 lime
    {29, 43, 83},     // 12 navy
    {131, 118, 156},  // 13 lavender
    {41, 173, 255},   // 14 blue
    {255, 204, 170},  // 15 peach
}};

// What each palette index becomes in shadow.
inline constexpr std::array<Color, kColorCount> kShadowOf = {0, 12, 9, 5, 5, 0,  5,  5,
                                                             5, 12, 9, 9, 0, 12, 12, 9};

}  // namespace crewpilot
