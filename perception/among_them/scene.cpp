#include "perception/among_them/scene.h"

#include <tuple>

#include "perception/among_them/hud.h"

namespace crewpilot::among_them {
namespace {

constexpr std::uint8_t kHudDepth = 255;
constexpr std::uint8_t kIconDepth = 254;
constexpr int kStrongGain = 20;
constexpr int kLeastCertainGain = 8;
// Sixteen players and their bodies cover less than this, so more means that the background is wrong.
constexpr int kMostSpritePixels = 3600;
constexpr int kSeedBudget = 600;

// The order of drawing: bodies, then players from the top of the screen down, then icons.
std::uint8_t depth_of(Piece::Kind kind, ScreenPos corner) {
  if (kind == Piece::Kind::kIcon) return kIconDepth;
  return static_cast<std::uint8_t>(kind == Piece::Kind::kBody ? 1 : 2 + kSpriteSize + corner.y);
}

// The lowest pixel, which most often belongs to the sprite in front.
std::optional<ScreenPos> lowest(const ScreenMask& mask, const ScreenMask& except) {
  for (int y = kScreenSize - 1; y >= 0; --y) {
    const RowBits row = mask.rows[y] & ~except.rows[y];
    if (row != 0) return ScreenPos{zeros_below(row), y};
  }
  return std::nullopt;
}

}  // namespace

SceneReader::SceneReader(const Art& art) {
  using Kind = Piece::Kind;
  const std::pair<Kind, Sprite> sprites[] = {
      {Kind::kPlayer, art.player}, {Kind::kPlayer, art.player.mirrored()},
      {Kind::kGhost, art.ghost},   {Kind::kGhost, art.ghost.mirrored()},
      {Kind::kBody, art.body},     {Kind::kIcon, art.task_icon}};
  for (const auto& [kind, sprite] : sprites) {
    Shape& shape = shapes_.emplace_back(Shape{kind, {}});
    for (std::int8_t y = 0; y < kSpriteSize; ++y) {
      for (std::int8_t x = 0; x < kSpriteSize; ++x) {
        Color color = sprite.at({x, y});
        if (color == kClear) continue;
        if (kind != Kind::kIcon && color == Sprite::kTint) color = kTinted;
        if (kind != Kind::kIcon && color == Sprite::kShade) color = kShaded;
        shape.dots.push_back({x, y, color});
      }
    }
  }
}

std::optional<SceneReader::Match> SceneReader::match(const Shape& shape, ScreenPos corner) const {
  const bool needs_own_pixel = shape.kind == Piece::Kind::kPlayer || shape.kind == Piece::Kind::kBody;
  if (needs_own_pixel && !kScreen.contains(corner - play::kSpriteOffset)) return std::nullopt;
  const std::uint8_t depth = depth_of(shape.kind, corner);
  std::array<Color, 2> seen = {kClear, kClear};  // The tint and the shade.
  int gain = 0;
  for (const Dot dot : shape.dots) {
    const ScreenPos p = corner + Offset{dot.x, dot.y};
    if (!kScreen.contains(p) || depth_[p.y * kScreenSize + p.x] >= depth) continue;
    const Color shown = picture_->at(p);
    if (dot.color >= kTinted && seen[dot.color - kTinted] == kClear) seen[dot.color - kTinted] = shown;
    if (shown != (dot.color >= kTinted ? seen[dot.color - kTinted] : dot.color)) return std::nullopt;
    gain += scene_->unexplained.at(p) ? 1 : 0;
  }
  const auto [tint, shade] = seen;
  if (tint != kClear && shade != kClear && kShadowOf[tint] != shade) return std::nullopt;
  const bool is_read = tint != kClear || shape.kind == Piece::Kind::kIcon;
  Match found{&shape, {shape.kind, corner, {}, is_read && gain >= kLeastCertainGain}, gain};
  if (tint != kClear) found.piece.color = tint;
  return found;
}

std::optional<SceneReader::Match> SceneReader::best_match_on(ScreenPos seed) const {
  const Color shown = picture_->at(seed);
  std::optional<Match> best;
  for (const Shape& shape : shapes_) {
    if (shape.kind == Piece::Kind::kGhost && !ghosts_) continue;
    for (const Dot dot : shape.dots) {
      if (dot.color < kTinted && dot.color != shown) continue;
      const std::optional<Match> found = match(shape, seed - Offset{dot.x, dot.y});
      if (!found || (best && found->gain < best->gain)) continue;
      const auto identity = [](const Piece& p) {
        return std::tuple{p.kind, p.corner, p.color.value_or(kClear)};
      };
      if (!best || found->gain > best->gain) {
        best = found;
      } else if (identity(found->piece) != identity(best->piece)) {
        best->piece.certain = false;
      }
    }
  }
  return best;
}

void SceneReader::peel(int least_gain, int& budget) {
  ScreenMask tried;
  for (; budget > 0; --budget) {
    const std::optional<ScreenPos> seed = lowest(scene_->unexplained, tried);
    if (!seed) return;
    const std::optional<Match> found = best_match_on(*seed);
    if (!found || found->gain < least_gain) {
      // A sprite that explains much has other pixels to be found by.
      tried.set(least_gain > 1 ? ScreenRect{seed->x, seed->y - 1, 3, 2} : ScreenRect::around(*seed, 0));
      continue;
    }
    accept(*found);
    // What failed beside it may have been behind it.
    const ScreenRect beside = play::sprite_box(found->piece.corner).grown(kSpriteSize).intersection(kScreen);
    for (int y = beside.y; y < beside.bottom(); ++y)
      tried.rows[y] &= ~span_bits(beside.x, beside.right() - 1);
  }
}

void SceneReader::cover(ScreenPos p, std::uint8_t depth) {
  if (!kScreen.contains(p)) return;
  std::uint8_t& nearest = depth_[p.y * kScreenSize + p.x];
  nearest = std::max(nearest, depth);
  scene_->covered.set(p);
  scene_->unexplained.reset(p);
}

void SceneReader::accept(const Match& found) {
  const Piece& piece = found.piece;
  for (const Dot dot : found.shape->dots)
    cover(piece.corner + Offset{dot.x, dot.y}, depth_of(piece.kind, piece.corner));
  scene_->pieces.push_back(piece);
  if (piece.kind == Piece::Kind::kIcon) accept_bar(piece.corner);
}

void SceneReader::accept_bar(ScreenPos icon) {
  const ScreenRect bar = play::progress_bar(icon);
  if (bar.intersection(kScreen) != bar) return;
  const Color* first = picture_->row(bar.y) + bar.x;
  const Color* rest = std::find_if(first, first + bar.w, [](Color c) { return c != kBarFull; });
  if (std::any_of(rest, first + bar.w, [](Color c) { return c != kBarEmpty; })) return;
  // On ground of its own colour a bar cannot be seen, but it may still hide part of a player.
  if ((scene_->unexplained.rows[bar.y] & span_bits(bar.x, bar.right() - 1)) != 0) {
    scene_->progress = static_cast<int>(rest - first);
  }
  bar.for_each([&](ScreenPos p) { cover(p, kIconDepth); });
}

void SceneReader::read(const Picture& picture, const Picture& background, const ScreenMask& hud, bool ghosts,
                       Scene& scene) {
  picture_ = &picture;
  scene_ = &scene;
  ghosts_ = ghosts;
  scene.pieces.clear();
  scene.progress.reset();
  scene.covered = hud;
  depth_.fill(0);
  for (int y = 0; y < kScreenSize; ++y) {
    scene.unexplained.rows[y] = differing(picture.row(y), background.row(y)) & ~hud.rows[y];
    for (RowBits left = hud.rows[y]; left != 0; left &= left - 1) {
      depth_[y * kScreenSize + zeros_below(left)] = kHudDepth;
    }
  }
  if (scene.unexplained.count() <= kMostSpritePixels) {
    // The viewer's own sprite is nearly always whole, and needs no search.
    for (const Shape& shape : shapes_) {
      if (shape.kind != (ghosts ? Piece::Kind::kGhost : Piece::Kind::kPlayer)) continue;
      const std::optional<Match> own = match(shape, play::kViewer + play::kSpriteOffset);
      if (own && own->gain >= kStrongGain) accept(*own);
    }
    int budget = kSeedBudget;
    peel(kStrongGain, budget);
    peel(kLeastCertainGain, budget);
    peel(1, budget);
  }
  scene.unexplained_count = scene.unexplained.count();

  scene.radar.clear();
  for_each_edge_pixel([&](ScreenPos p) {
    if (picture.at(p) != play::kRadarColor || background.at(p) == play::kRadarColor) return;
    const auto under = [p](const Piece& piece) { return play::sprite_box(piece.corner).contains(p); };
    if (std::ranges::none_of(scene.pieces, under)) scene.radar.push_back(p);
  });
}

}  // namespace crewpilot::among_them
