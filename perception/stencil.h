// Tests for a whole sprite in one place, eight pixels at a time.
#pragma once

#include <optional>

#include "game/bitscreen/screen_mask.h"
#include "maps/art.h"

namespace crewpilot {

class Stencil {
 public:
  // In a `tinted` sprite, two of the indices stand for a player's colour and its shadow.
  Stencil(const Sprite& sprite, bool tinted);

  // The colour in which all of it shows there (0 if it is not tinted). Nothing if it is partly off screen.
  [[nodiscard]] std::optional<Color> read(const Picture& picture, ScreenPos corner) const;
  // Its opaque pixels in one of its rows, for a corner in a column that has it wholly on screen.
  [[nodiscard]] RowBits row(int y, int column) const { return RowBits{opaque_bits_[y]} << column; }

 private:
  // A row is two words, which overlap. Each byte of `tint` and `shade` is 0 or 1.
  struct Word {
    std::uint64_t opaque = 0, fixed = 0, tint = 0, shade = 0;
  };
  static constexpr std::array kWordStarts = {0, Sprite::kSize - 8};

  std::array<std::array<Word, 2>, Sprite::kSize> rows_{};
  std::array<std::uint16_t, Sprite::kSize> opaque_bits_{};
  std::optional<Offset> a_tinted_pixel_;
};

// The player colour in which a tinted sprite stands at `corner`, if it does.
std::optional<Color> read_tint(const Picture& picture, const Sprite& sprite, ScreenPos corner);

}  // namespace crewpilot
