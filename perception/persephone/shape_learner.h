// Learns the players' shapes as this server draws them. A colour leaves three possible shapes, which symmetry
// and holes tell apart: a crescent is lopsided, and a ring has a hole.
#pragma once

#include <bit>

#include "game/persephone/art.h"
#include "perception/persephone/observation.h"

namespace crewpilot::persephone {

// A set of a sprite's pixels, as in Shape.
using SpriteBits = std::uint64_t;
constexpr SpriteBits bit_at(Offset p) { return SpriteBits{1} << (Shape::kSize * p.y + p.x); }
// Calls visit(offset) for each pixel, until one returns false. Returns whether none did.
template <class Visit>
constexpr bool all_pixels(SpriteBits bits, Visit&& visit) {
  for (; bits != 0; bits &= bits - 1) {
    const int bit = std::countr_zero(bits);
    if (!visit(Offset{bit % Shape::kSize, bit / Shape::kSize})) return false;
  }
  return true;
}
// Where a fill can be in a sprite's box, leaving room for the outline.
inline constexpr ScreenRect kFillArea{1, 1, Shape::kSize - 2, Shape::kSize - 2};

// The lowest index that has this colour, or -1 if it is no player's.
constexpr int first_player_of(Color color) {
  const auto* found = std::ranges::find(kPlayerColors, color);
  return found == kPlayerColors.end() ? -1 : static_cast<int>(found - kPlayerColors.begin());
}

class ShapeLearner {
 public:
  struct Entry : Shape {
    bool placed = false;    // The fill's place in its box is certain. If not, it may be a pixel out.
    bool outlined = false;  // The outline has been seen. If not, it is the fill's neighbours.
  };

  // Its fill is empty until the shape has been seen.
  [[nodiscard]] const Entry& of(int player) const { return entries_[player_shape(player)]; }
  // An upper bound on the number of players.
  [[nodiscard]] int players() const { return players_; }
  void set_players(int count) { players_ = count; }

  // Whose sprite has this colour and this whole fill. A shape that is new, or newly `placed`, is kept.
  Who identify(Color color, SpriteBits fill, bool placed);
  // The sprite that stands at `corner` on a black screen, if any.
  std::optional<Who> read(const Picture& picture, ScreenPos corner);
  // The same, where it is known whose it is.
  void teach(const Picture& picture, ScreenPos corner, int player);
  void teach_outline(int player, SpriteBits outline);
  void adopt(const Art& art);

 private:
  void keep(int shape, SpriteBits fill, bool placed);

  std::array<Entry, kShapeCount> entries_{};
  int players_ = kMaxPlayers;
};

}  // namespace crewpilot::persephone
