#include "perception/among_them/sprite_spotter.h"

#include "base/random.h"
#include "game/bitscreen/pixel_ops.h"

namespace crewpilot::among_them {

SpriteSpotter::SpriteSpotter(const Art& art) {
  const auto add = [&](const Sprite& sprite, bool tinted, bool is_ghost) {
    Shape& shape = shapes_.emplace_back(Shape{{sprite, tinted}, {}, is_ghost});
    play::sprite_box({}).for_each([&](ScreenPos p) {
      const Color color = sprite.at({p.x, p.y});
      if (color == kClear || (tinted && (color == Sprite::kTint || color == Sprite::kShade))) return;
      shape.dots.push_back({{p.x, p.y}, color});
      if (std::ranges::count(colors_, color) == 0) colors_.push_back(color);
    });
    Random(1).shuffle(shape.dots);  // So that a wrong place fails early.
  };
  for (const bool is_ghost : {false, true}) {
    const Sprite& figure = is_ghost ? art.ghost : art.player;
    add(figure, true, is_ghost);
    add(figure.mirrored(), true, is_ghost);
  }
  add(art.body, true, false);
  add(art.task_icon, false, false);
}

void SpriteSpotter::add_boxes(int top, RowBits columns) {
  for (int y = std::max(0, top); y < std::min(kScreenSize, top + kSpriteSize); ++y)
    spotted_.boxes.rows[y] |= columns;
}

// All the corners of a row are tried at once against each dot. What is off screen fits.
void SpriteSpotter::spot_between_sides(const Shape& shape, const Picture& picture) {
  for (int top = -kOverhang; top < kScreenSize; ++top) {
    RowBits lefts = span_bits(0, kScreenSize - kSpriteSize);
    for (auto dot = shape.dots.begin(); dot != shape.dots.end() && lefts != 0; ++dot) {
      const int y = top + dot->at.y;
      if (y >= 0 && y < kScreenSize) lefts &= ~(lacking_[dot->color].rows[y] >> dot->at.x);
    }
    if (lefts == 0) continue;
    RowBits columns = 0;
    for (int x = 0; x < kSpriteSize; ++x) columns |= lefts << x;
    add_boxes(top, columns);
    if (top < 0 || top + kOverhang >= kScreenSize) continue;
    for_each_bit(lefts, [&](int left) {
      if (!shape.stencil.read(picture, {left, top})) return;
      for (int y = 0; y < kSpriteSize; ++y) spotted_.whole.rows[top + y] |= shape.stencil.row(y, left);
    });
  }
}

// Finds sprites that the left or right edge cuts off. A bit stands for the sprite's last column at the left
// edge, and for its first column at the right.
void SpriteSpotter::spot_across_sides(const Shape& shape) {
  constexpr int kTops = kScreenSize + kOverhang;
  std::array<std::uint16_t, kTops> not_left{};
  std::array<std::uint16_t, kTops> not_right{};
  for (const Dot dot : shape.dots) {
    const std::uint16_t* left = &lacking_left_[dot.color][dot.at.y];
    const std::uint16_t* right = &lacking_right_[dot.color][dot.at.y];
    for (int i = 0; i < kTops; ++i) {
      not_left[i] |= static_cast<std::uint16_t>(left[i] << (kOverhang - dot.at.x));
      not_right[i] |= static_cast<std::uint16_t>(right[i] >> dot.at.x);
    }
  }
  constexpr unsigned kPlaces = (1U << kOverhang) - 1;
  for (int i = 0; i < kTops; ++i) {
    const unsigned left = ~unsigned{not_left[i]} & kPlaces;
    const unsigned right = ~unsigned{not_right[i]} >> (16 - kOverhang) & kPlaces;
    if (left != 0) add_boxes(i - kOverhang, span_bits(0, 31 - std::countl_zero(left)));
    if (right != 0)
      add_boxes(i - kOverhang, span_bits(kScreenSize - kOverhang + std::countr_zero(right), kScreenSize - 1));
  }
}

const SpriteSpotter::Spotted& SpriteSpotter::spot(const Picture& picture, const ScreenMask& hud,
                                                  bool ghosts) {
  for (const Color color : colors_) {
    for (int y = 0; y < kScreenSize; ++y) {
      const RowBits lacking = ~(matching(picture.row(y), color) | hud.rows[y]);
      lacking_[color].rows[y] = lacking;
      lacking_left_[color][y + kOverhang] = static_cast<std::uint16_t>(lacking);
      lacking_right_[color][y + kOverhang] = static_cast<std::uint16_t>(lacking >> (kScreenSize - 16));
    }
  }
  spotted_ = {};
  for (const Shape& shape : shapes_) {
    if (shape.is_ghost && !ghosts) continue;
    spot_between_sides(shape, picture);
    spot_across_sides(shape);
  }
  return spotted_;
}

}  // namespace crewpilot::among_them
