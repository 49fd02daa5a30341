// Finds sprites by their own pixels alone, for ground whose picture is not known.
#pragma once

#include <vector>

#include "perception/stencil.h"

namespace crewpilot::among_them {

class SpriteSpotter {
 public:
  struct Spotted {
    ScreenMask whole;  // The opaque pixels of the sprites that show whole.
    ScreenMask boxes;  // Their boxes, and those of whatever could be a sprite cut off by the screen's edge.
  };

  explicit SpriteSpotter(const Art& art);

  // `hud` may hide parts of them. Only a ghost is shown ghosts. The result lasts until the next call.
  const Spotted& spot(const Picture& picture, const ScreenMask& hud, bool ghosts);

 private:
  struct Dot {
    Offset at;
    Color color = 0;
  };
  struct Shape {
    Stencil stencil;
    std::vector<Dot> dots;  // Those that are not tinted.
    bool is_ghost = false;
  };

  static constexpr int kOverhang = kSpriteSize - 1;
  // The 16 columns at one side of the screen, by row, with clear rows above and below for what overhangs.
  using Side = std::array<std::uint16_t, kScreenSize + 2 * kOverhang>;

  void spot_between_sides(const Shape& shape, const Picture& picture);
  void spot_across_sides(const Shape& shape);
  void add_boxes(int top, RowBits columns);

  std::vector<Shape> shapes_;
  std::vector<Color> colors_;                      // Every colour that some shape's dots have.
  std::array<ScreenMask, kColorCount> lacking_{};  // By colour, the pixels that surely have another.
  std::array<Side, kColorCount> lacking_left_{}, lacking_right_{};
  Spotted spotted_;
};

}  // namespace crewpilot::among_them
