#include "perception/persephone/shape_learner.h"

namespace crewpilot::persephone {
namespace {

constexpr int kFamilies = 4;  // Players of one colour have shapes that are equal modulo this.

enum ShapeName {
  kCircle,
  kSquare,
  kTriangle,
  kDiamond,
  kStar,
  kCross,
  kX,
  kHeart,
  kCrescent,
  kBolt,
  kHourglass,
  kRing
};

// A fill, wherever it stands in its box.
class Silhouette {
 public:
  explicit Silhouette(SpriteBits fill) : fill_(fill) {
    all_pixels(fill, [&](Offset p) {
      box_ = box_.hull({p.x, p.y, 1, 1});
      return true;
    });
  }

  // Which shape of the family of `player`'s colour it is.
  [[nodiscard]] int name(int player) const {
    const bool mirrored = unchanged_by([&](Offset p) { return Offset{box_.w - 1 - p.x, p.y}; });
    const bool flipped = unchanged_by([&](Offset p) { return Offset{p.x, box_.h - 1 - p.y}; });
    const bool turned = unchanged_by([](Offset p) { return Offset{p.y, p.x}; });
    switch (player % kFamilies) {
      case kCircle:
        if (!mirrored) return kCrescent;
        return turned && flipped && std::popcount(fill_) * 3 > box_.area() * 2 ? kCircle : kStar;
      case kSquare:
        if (!mirrored) return kBolt;
        return at({0, 0}) && at({0, box_.h - 1}) ? kSquare : kCross;
      case kTriangle:
        if (!flipped) return kTriangle;
        return turned ? kX : kHourglass;
      default:
        if (!flipped) return kHeart;
        return at({box_.w / 2, box_.h / 2}) ? kDiamond : kRing;
    }
  }

 private:
  [[nodiscard]] bool at(Offset p) const {
    return p.x < box_.w && p.y < box_.h && (fill_ & bit_at({box_.x + p.x, box_.y + p.y})) != 0;
  }
  template <class Move>
  [[nodiscard]] bool unchanged_by(Move&& move) const {
    return all_pixels(fill_, [&](Offset p) { return at(move(Offset{p.x - box_.x, p.y - box_.y})); });
  }

  SpriteBits fill_;
  ScreenRect box_;
};

// No fill touches the edge of its box, so a shift does not wrap one round.
bool same_but_for_place(SpriteBits a, SpriteBits b) {
  return a != 0 && b != 0 && a >> std::countr_zero(a) == b >> std::countr_zero(b);
}

struct Patch {
  Color color = 0;
  SpriteBits fill = 0;
};

// Empty unless the box holds one player's colour, clear of its edge.
Patch patch_at(const Picture& picture, ScreenPos corner) {
  constexpr int kLeastFill = 5;
  const ScreenRect box{corner.x, corner.y, Shape::kSize, Shape::kSize};
  if (box.intersection(kScreen) != box) return {};
  Patch patch;
  bool clean = true;
  box.for_each([&](ScreenPos p) {
    const Color color = picture.at(p);
    if (color == 0 || first_player_of(color) < 0) return;
    const Offset inside = p - corner;
    clean = clean && kFillArea.contains({inside.x, inside.y}) && (patch.fill == 0 || color == patch.color);
    patch = {color, patch.fill | bit_at(inside)};
  });
  return clean && std::popcount(patch.fill) >= kLeastFill ? patch : Patch{};
}

}  // namespace

void ShapeLearner::keep(int shape, SpriteBits fill, bool placed) {
  Entry& entry = entries_[shape];
  if (entry.fill != fill && (placed || entry.fill == 0)) {
    const SpriteBits around = fill << 1 | fill >> 1 | fill << Shape::kSize | fill >> Shape::kSize;
    entry = {{fill, around & ~fill}};
  }
  entry.placed = entry.placed || placed;
}

Who ShapeLearner::identify(Color color, SpriteBits fill, bool placed) {
  const int first = first_player_of(color);
  const auto shape_in = [&](const auto& shapes) {
    const auto same = [&](const Shape& shape) { return same_but_for_place(shape.fill, fill); };
    return static_cast<int>(std::ranges::find_if(shapes, same) - shapes.begin());
  };
  int shape = shape_in(entries_);
  // A sprite that is partly covered must not spoil a shape that is known.
  const bool is_new = shape == kShapeCount;
  if (is_new)
    shape = first + kPlayerColorCount >= players_ ? player_shape(first) : Silhouette(fill).name(first);
  if (is_new && entries_[shape].placed) return {color};
  for (int player = first; player < players_; player += kPlayerColorCount) {
    if (player_shape(player) != shape) continue;
    keep(shape, fill, placed);
    return {color, player};
  }
  return {color};
}

std::optional<Who> ShapeLearner::read(const Picture& picture, ScreenPos corner) {
  const Patch patch = patch_at(picture, corner);
  if (patch.fill == 0) return {};
  const Who who = identify(patch.color, patch.fill, true);
  if (who.player) return who;
  // Nothing covers a sprite here, so it overrules what the world seemed to show.
  const int first = first_player_of(patch.color);
  Entry& rival = entries_[Silhouette(patch.fill).name(first)];
  if (rival.outlined) return who;
  rival = {};
  return identify(patch.color, patch.fill, true);
}

void ShapeLearner::teach(const Picture& picture, ScreenPos corner, int player) {
  const Patch patch = patch_at(picture, corner);
  if (patch.color == player_color(player)) keep(player_shape(player), patch.fill, true);
}

void ShapeLearner::teach_outline(int player, SpriteBits outline) {
  Entry& entry = entries_[player_shape(player)];
  entry.outline = outline;
  entry.outlined = true;
}

void ShapeLearner::adopt(const Art& art) {
  for (int shape = 0; shape < kShapeCount; ++shape) entries_[shape] = {art.shapes[shape], true, true};
}

}  // namespace crewpilot::persephone
