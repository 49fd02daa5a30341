// The sprites, font and backdrop that a game's screens are drawn with.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "game/bitscreen/frame.h"

namespace crewpilot {

struct Sprite {
  static constexpr int kSize = kSpriteSize;
  // In a player, body or ghost, these two indices stand for the player's colour and its shadow.
  static constexpr Color kTint = 3;
  static constexpr Color kShade = 9;

  std::array<Color, std::size_t{kSize} * kSize> pixels{};  // Row by row; kClear where transparent.

  [[nodiscard]] Color at(Offset p) const { return pixels[p.y * kSize + p.x]; }
  [[nodiscard]] Sprite tinted(Color color) const;
  [[nodiscard]] Sprite mirrored() const;
  [[nodiscard]] Sprite shadowed() const;
  void draw(Picture& picture, ScreenPos corner) const;
  friend bool operator==(const Sprite&, const Sprite&) = default;
};

// Printable ASCII. Glyphs are drawn one pixel apart.
struct Font {
  static constexpr int kHeight = 6;
  static constexpr std::size_t kMaxWidth = 16;
  static constexpr char kFirst = ' ';
  static constexpr char kLast = '~';
  using Glyph = std::vector<std::uint8_t>;  // A byte a column, never none; bit y is ink in row y.

  std::array<Glyph, kLast - kFirst + 1> glyphs;

  [[nodiscard]] const Glyph& glyph(char c) const {
    return glyphs[(c < kFirst || c > kLast ? '?' : c) - kFirst];
  }
  // A glyph's width with the gap after it.
  [[nodiscard]] int advance(char c) const { return static_cast<int>(glyph(c).size()) + 1; }
  // Without the last gap.
  [[nodiscard]] int width(std::string_view text) const;
  void draw(Picture& picture, ScreenPos corner, std::string_view text, Color ink) const;
  friend bool operator==(const Font&, const Font&) = default;
};

struct Art {
  Sprite player, body, ghost;  // Tinted, and facing right.
  Sprite kill_icon, task_icon, ghost_icon;
  Font font;
  Picture backdrop;  // Behind every screen but play.

  [[nodiscard]] bool empty() const { return font.glyphs[0].empty(); }
  friend bool operator==(const Art&, const Art&) = default;
};

}  // namespace crewpilot
