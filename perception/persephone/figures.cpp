#include "perception/persephone/figures.h"

#include <tuple>

namespace crewpilot::persephone {
namespace {

constexpr int kLeastFill = 3;      // Pixels that must show.
constexpr int kLeastOnFloor = 24;  // Of fill and outline, where the fill is the ground's own colour.
constexpr int kOutlineSlack = 3;   // Pixels by which an outline that has not been seen may be wrong.

ScreenRect box_of(ScreenPos corner) { return {corner.x, corner.y, Shape::kSize, Shape::kSize}; }

template <class ColorAt>
Badge read_badge(ColorAt&& at) {
  for (const Team team : {Team::kShades, Team::kNymphs}) {
    const auto is_team = [&](Offset p) { return at(p) == color_of(team); };
    const auto is_badge_of = [&](Role role) {
      return ScreenRect{0, 0, marks::kBadgeWidth, marks::kBadgeHeight}.all_of([&](ScreenPos p) {
        return at({marks::kBadge.x + p.x, marks::kBadge.y + p.y}) ==
               marks::badge_color(role, team, {p.x, p.y});
      });
    };
    if (!is_team(marks::kBadge)) {
      const Offset pixel = marks::kTeamPixel;
      if (is_team(pixel) && !is_team({pixel.x - 1, pixel.y}) && !is_team({pixel.x + 1, pixel.y}))
        return {team};
      continue;
    }
    if (is_badge_of(Role::kShade)) return {team, true};
    const Role head = team == Team::kShades ? Role::kHades : Role::kPersephone;
    for (const Role key : {head, partner_of(head)}) {
      if (is_badge_of(key)) return {team, true, key};
    }
    return {team};  // The rest of it is covered.
  }
  return {};
}

class Finder {
 public:
  Finder(const Scene& scene, ShapeLearner& shapes, std::vector<Sprite>& sprites)
      : scene_(scene), shapes_(shapes), sprites_(sprites) {}

  // `seed` has black above it and to its left, as the first pixel of a fill does.
  void try_seed(ScreenPos seed) {
    const Color color = scene_.picture().at(seed);
    const int first = first_player_of(color);
    if (first < 0 || first >= shapes_.players()) return;
    const auto explains = [&](const Sprite& sprite) {
      return box_of(sprite.corner).contains(seed) && (sprite.who.color == color || is_ground(color));
    };
    if (std::ranges::any_of(sprites_, explains)) return;

    bool settled = true;
    for (int player = first; player < shapes_.players(); player += kPlayerColorCount)
      settled = settled && shapes_.of(player).placed;
    Match match = best_match(seed, color, settled);
    if (!settled && !(match.whole && shapes_.of(*match.sprite.who.player).placed) && learn(seed, color))
      match = best_match(seed, color, false);
    if (match.pixels == 0) return;
    sprites_.push_back(match.sprite);
    if (match.whole) learn_outline(match.sprite);
  }

 private:
  struct Match {
    Sprite sprite;
    int pixels = 0;
    bool whole = false;
  };

  [[nodiscard]] bool is_ground(Color color) const {
    return color == scene_.ground().floor || color == scene_.ground().fogged_floor;
  }

  [[nodiscard]] Match best_match(ScreenPos seed, Color color, bool all_known) const {
    const bool at_edge = !scene_.shows(seed - Offset{1, 0}) || !scene_.shows(seed - Offset{0, 1});
    Match best;
    bool placed = true;
    for (int player = first_player_of(color); player < shapes_.players(); player += kPlayerColorCount) {
      const ShapeLearner::Entry& shape = shapes_.of(player);
      const SpriteBits corners = shape.fill & ~(shape.fill << 1) & ~(shape.fill << Shape::kSize);
      all_pixels(at_edge ? shape.fill : corners, [&](Offset inside) {
        const ScreenPos corner = seed - inside;
        const std::optional<int> pixels = pixels_showing(scene_, shape, color, corner);
        if (!pixels || !shows_enough(shape, color, corner, *pixels)) return true;
        const Match match{
            {{color, player}, corner}, *pixels, *pixels == std::popcount(shape.fill | shape.outline)};
        if (best.pixels == 0 || match.whole) {
          best = match;
        } else if (!best.whole) {
          placed = placed && corner == best.sprite.corner;
          best.sprite.who.player.reset();
        }
        return true;
      });
    }
    if (!best.whole && !all_known && first_player_of(color) + kPlayerColorCount < shapes_.players())
      best.sprite.who.player.reset();
    return best.whole || placed ? best : Match{};
  }

  [[nodiscard]] bool shows_enough(const Shape& shape, Color color, ScreenPos corner, int pixels) const {
    int fill = 0;
    all_pixels(shape.fill,
               [&](Offset p) { return (fill += static_cast<int>(scene_.shows(corner + p))) < kLeastFill; });
    return fill >= kLeastFill && (!is_ground(color) || pixels >= kLeastOnFloor);
  }

  // The patch of one colour round `seed`, if it is small enough to be a fill and is all in view.
  struct Blob {
    std::array<ScreenPos, kFillArea.area()> pixels{};
    int size = 0;
    ScreenRect box;
  };
  [[nodiscard]] std::optional<Blob> blob_at(ScreenPos seed, Color color) const {
    Blob blob{{seed}, 1, {seed.x, seed.y, 1, 1}};
    const int stride = is_ground(color) ? 2 : 1;  // The ground leaks in between diagonal neighbours.
    int gaps = 0;
    for (int done = 0; done < blob.size; ++done) {
      for (int way = 0; way < 8; way += stride) {
        const ScreenPos next = blob.pixels[done] + kCompass[way];
        const Color there = scene_.at(next);
        if (there == kClear) return {};
        if (there != color) {
          if (way % 2 == 0 && there != kBlack && ++gaps > 1) return {};
          continue;
        }
        if (std::ranges::count(std::span(blob.pixels).first(blob.size), next) != 0) continue;
        blob.box = blob.box.hull({next.x, next.y, 1, 1});
        if (blob.box.w > kFillArea.w || blob.box.h > kFillArea.h) return {};
        blob.pixels[blob.size++] = next;
      }
    }
    return blob;
  }

  bool learn(ScreenPos seed, Color color) {
    constexpr int kLeastSize = 8;
    const std::optional<Blob> blob = blob_at(seed, color);
    if (!blob || blob->size < kLeastSize || std::max(blob->box.w, blob->box.h) < kFillArea.w ||
        !stands_alone(blob->box.grown(2), blob->box, color)) {
      return false;
    }
    // Only a badge tells where a fill that is smaller than its area stands in the box.
    const Offset slack{kFillArea.w - blob->box.w, kFillArea.h - blob->box.h};
    const ScreenRect corners{blob->box.x - 1 - slack.x, blob->box.y - 1 - slack.y, slack.x + 1, slack.y + 1};
    ScreenPos corner = corners.center();
    bool placed = slack == Offset{};
    corners.for_each([&](ScreenPos p) {
      if (read_badge([&](Offset d) { return scene_.at(p + d); }).role_shown)
        std::tie(corner, placed) = std::pair{p, true};
    });
    SpriteBits fill = 0;
    for (const ScreenPos p : std::span(blob->pixels).first(blob->size)) fill |= bit_at(p - corner);
    return shapes_.identify(color, fill, placed).player.has_value();
  }

  // Whether no other sprite reaches into `area`, whose middle is `own`. Marks may.
  [[nodiscard]] bool stands_alone(ScreenRect area, ScreenRect own, Color color) const {
    return area.all_of([&](ScreenPos p) {
      const Color there = scene_.at(p);
      const bool is_mark = p.y < own.y && (there == marks::kLeaderColor || there == marks::kChosenColor);
      return first_player_of(there) < 0 || is_ground(there) || there == scene_.ground().dot || is_mark ||
             (there == color && own.contains(p));
    });
  }

  // With no black round its box, all the black inside is the sprite's own.
  void learn_outline(const Sprite& sprite) {
    const ShapeLearner::Entry& shape = shapes_.of(*sprite.who.player);
    if (shape.outlined || !shape.placed) return;
    const ScreenRect box = box_of(sprite.corner);
    SpriteBits outline = 0;
    bool clear = true;
    box.grown(1).for_each([&](ScreenPos p) {
      const Color there = scene_.at(p);
      clear = clear && there != kClear && (there != kBlack || box.contains(p));
      if (there == kBlack && box.contains(p)) outline |= bit_at(p - sprite.corner);
    });
    if (clear) shapes_.teach_outline(*sprite.who.player, outline);
  }

  const Scene& scene_;
  ShapeLearner& shapes_;
  std::vector<Sprite>& sprites_;
};

}  // namespace

std::optional<int> pixels_showing(const Scene& scene, const ShapeLearner::Entry& shape, Color color,
                                  ScreenPos corner) {
  int showing = 0;
  const auto all_are = [&](SpriteBits bits, Color wanted, int slack) {
    return all_pixels(bits, [&](Offset p) {
      const Color there = scene.at(corner + p);
      showing += static_cast<int>(there != kClear);
      return there == wanted || there == kClear || --slack >= 0;
    });
  };
  // On its own colour, a fill matches anywhere.
  const int slack = shape.outlined ? 0 : kOutlineSlack;
  const bool fits = color == scene.ground().floor
                        ? all_are(shape.outline, kBlack, std::min(slack, 1)) && all_are(shape.fill, color, 0)
                        : all_are(shape.fill, color, 0) && all_are(shape.outline, kBlack, slack);
  if (!fits) return {};
  // The slack must not let a shape pass for a larger one.
  const auto is_not_fill = [&](Offset p) { return scene.at(corner + p) != color; };
  if (!shape.outlined && color != scene.ground().floor && !all_pixels(shape.outline, is_not_fill)) return {};
  return showing;
}

void find_sprites(const Scene& scene, ShapeLearner& shapes, std::vector<Sprite>& sprites) {
  sprites.clear();
  Finder finder(scene, shapes, sprites);
  const auto dark = [&](int y) { return scene.row(y).black | ~scene.row(y).shown; };
  for (int y = scene.window().y; y < scene.window().bottom(); ++y) {
    const Scene::Row& row = scene.row(y);
    const RowBits seeds = ~dark(y) & ~row.wall & dark(y - 1) & (dark(y) << 1 | 1);
    if (seeds == 0) continue;
    // An outline is one pixel thick, and fog at least two.
    const RowBits thin = (scene.row(y - 1).black & ~dark(y - 2)) | (row.black << 1 & ~dark(y) << 2);
    for_each_bit(seeds & (thin | ~(row.floor | row.shade)), [&](int x) {
      if (std::ssize(sprites) < kMaxPlayers) finder.try_seed({x, y});
    });
  }
}

Figure marks_of(const Scene& scene, const Sprite& sprite, std::span<const Sprite> others) {
  const auto at = [&](Offset d) {
    const ScreenPos p = sprite.corner + d;
    const Color color = scene.at(p);
    if (color == scene.ground().floor) return color;
    const auto is_its_fill = [&](const Sprite& other) {
      return other.who.color == color && box_of(other.corner).grown(-1).contains(p);
    };
    return std::ranges::any_of(others, is_its_fill) ? kClear : color;
  };
  // A neighbour may cover a part of it.
  const auto mostly = [&](const auto& pixels, Color color) {
    int found = 0;
    for (const Offset d : pixels) {
      const Color there = at(d);
      if (there == scene.ground().floor) return false;
      found += static_cast<int>(there == color);
    }
    return found >= 3;
  };
  Figure figure{sprite.who};
  figure.leader = mostly(marks::kLeader, marks::kLeaderColor);
  figure.whispering = mostly(marks::kWhispering, marks::kWhisperingColor);
  const auto is_pip = [&](Color color) {
    return at(marks::kPip) == color && at({marks::kPip.x - 1, marks::kPip.y}) != color &&
           at({marks::kPip.x + 1, marks::kPip.y}) != color;
  };
  figure.waiting = is_pip(marks::kWaitingColor);
  figure.chosen = is_pip(marks::kChosenColor);
  figure.badge = read_badge(at);
  return figure;
}

Badge badge_at(const Picture& picture, ScreenPos corner) {
  return read_badge([&](Offset d) { return kScreen.contains(corner + d) ? picture.at(corner + d) : kClear; });
}

}  // namespace crewpilot::persephone
