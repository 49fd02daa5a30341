// A font and a set of shapes to draw Persephone's Escape with. The real game has its own, of the same sizes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "game/bitscreen/frame.h"
#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

struct Font {
  static constexpr int kWidth = 3;
  static constexpr int kHeight = 5;
  static constexpr int kAdvance = 4;
  // Every character that the font has, apart from the space.
  static constexpr std::string_view kCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:!?'.,-/*()<>";
  using Glyph = std::uint16_t;  // Bit 3 y + x is ink.

  std::array<Glyph, kCharacters.size()> glyphs{};  // In the order of kCharacters.

  // Lower case is drawn as upper case. What the font lacks is skipped, and takes no room.
  // Returns where the next character would stand.
  ScreenPos draw(Picture& picture, ScreenPos corner, std::string_view text, Color ink) const;
  friend bool operator==(const Font&, const Font&) = default;
};

struct Shape {
  static constexpr int kSize = 7;
  // Bit 7 y + x. The outline is black, and a pixel in neither is transparent.
  std::uint64_t fill = 0, outline = 0;

  void draw(Picture& picture, ScreenPos corner, Color color) const;
  friend bool operator==(const Shape&, const Shape&) = default;
};

struct Art {
  Font font;
  std::array<Shape, kShapeCount> shapes{};

  void draw_player(Picture& picture, ScreenPos corner, int player) const {
    shapes[player_shape(player)].draw(picture, corner, player_color(player));
  }
  friend bool operator==(const Art&, const Art&) = default;
};

// The font and shapes that the arena uses, drawn for this project.
const Art& builtin_art();

}  // namespace crewpilot::persephone
