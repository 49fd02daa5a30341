#include "perception/among_them/scene.h"

#include <cstring>
#include <tuple>

#include "base/random.h"
#include "game/bitscreen/pixel_ops.h"

namespace crewpilot::among_them {
namespace {

constexpr std::uint8_t kHudDepth = 255;
constexpr std::uint8_t kIconDepth = 254;
constexpr int kStrongGain = 20;
constexpr int kLeastCertainGain = 8;
constexpr int kLeastTinted = 4;
// Sixteen players and their bodies cover less than this, so more means that the background is wrong.
constexpr int kMostSpritePixels = 3600;
constexpr int kSeedBudget = 600;
// A whole sprite's lowest pixels may match the map by chance. The quick search allows for this many.
constexpr std::size_t kMostCamouflaged = 12;

// The order of drawing: bodies, then players from the top of the screen down, then icons.
std::uint8_t depth_of(Piece::Kind kind, ScreenPos corner) {
  if (kind == Piece::Kind::kIcon) return kIconDepth;
  return static_cast<std::uint8_t>(kind == Piece::Kind::kBody ? 1 : 2 + kSpriteSize + corner.y);
}

bool shows_bar(const Picture& picture, ScreenPos icon) {
  const ScreenRect bar = play::progress_bar(icon);
  if (bar.intersection(kScreen) != bar) return false;
  const Color* first = picture.row(bar.y) + bar.x;
  const Color* rest = std::find_if(first, first + bar.w, [](Color c) { return c != kBarFull; });
  return std::all_of(rest, first + bar.w, [](Color c) { return c == kBarEmpty; });
}

// The lowest pixel, which most often belongs to the sprite in front.
std::optional<ScreenPos> lowest(const ScreenMask& mask, const ScreenMask& except, int from_row) {
  for (int y = from_row; y >= 0; --y) {
    const RowBits row = mask.rows[y] & ~except.rows[y];
    if (row != 0) return ScreenPos{zeros_below(row), y};
  }
  return std::nullopt;
}

}  // namespace

SceneReader::SceneReader(const Art& art) {
  using Kind = Piece::Kind;
  shape_of_.reserve(kUsualPieces);
  const std::pair<Kind, Sprite> sprites[] = {
      {Kind::kPlayer, art.player}, {Kind::kPlayer, art.player.mirrored()},
      {Kind::kGhost, art.ghost},   {Kind::kGhost, art.ghost.mirrored()},
      {Kind::kBody, art.body},     {Kind::kIcon, art.task_icon}};
  for (const auto& [kind, sprite] : sprites) {
    Shape& shape = shapes_.emplace_back(Shape{kind, {sprite, kind != Kind::kIcon}, {}, {}});
    Corners tinted{};
    for (std::int8_t y = kSpriteSize - 1; y >= 0; --y) {
      for (std::int8_t x = 0; x < kSpriteSize; ++x) {
        Color color = sprite.at({x, y});
        if (color == kClear) continue;
        if (kind != Kind::kIcon && color == Sprite::kTint) color = kTinted;
        if (kind != Kind::kIcon && color == Sprite::kShade) color = kShaded;
        shape.dots.push_back({x, y, color});
        if (color < kTinted) shape.fixed.push_back({x, y, color});
        (color < kTinted ? shape.covering[color] : tinted)[kSpriteSize - 1 - y] |= 1U
                                                                                   << (kSpriteSize - 1 - x);
      }
    }
    for (Corners& corners : shape.covering)
      std::ranges::transform(corners, tinted, corners.begin(), std::bit_or());
    Random(1).shuffle(shape.fixed);
  }
}

std::optional<SceneReader::Match> SceneReader::match(const Shape& shape, ScreenPos corner) const {
  const bool needs_own_pixel = shape.kind == Piece::Kind::kPlayer || shape.kind == Piece::Kind::kBody;
  if (needs_own_pixel && !kScreen.contains(corner - play::kSpriteOffset)) return std::nullopt;
  const std::uint8_t depth = depth_of(shape.kind, corner);
  std::array<Color, 2> seen = {kClear, kClear};  // The tint and the shade.
  int gain = 0;
  int tinted = 0;
  bool is_overlapped = false;
  for (const Dot dot : shape.dots) {
    const ScreenPos p = corner + Offset{dot.x, dot.y};
    if (!kScreen.contains(p)) continue;
    const std::uint8_t above = depth_[p.y * kScreenSize + p.x];
    is_overlapped = is_overlapped || (above >= depth && above != kHudDepth);
    if (above >= depth) continue;
    const Color shown = picture_->at(p);
    if (dot.color >= kTinted && seen[dot.color - kTinted] == kClear) seen[dot.color - kTinted] = shown;
    if (shown != (dot.color >= kTinted ? seen[dot.color - kTinted] : dot.color)) return std::nullopt;
    gain += scene_->unexplained.at(p) ? 1 : 0;
    tinted += dot.color == kTinted ? 1 : 0;
  }
  const auto [tint, shade] = seen;
  if (tint != kClear && shade != kClear && kShadowOf[tint] != shade) return std::nullopt;
  const bool is_read = tint != kClear || shape.kind == Piece::Kind::kIcon;
  // In a heap of players, a sliver of outline and shade could pass for a sprite of the shade's colour; and
  // most easily for a body, as everything is drawn over one.
  const bool is_doubtful = is_overlapped && shape.kind != Piece::Kind::kIcon &&
                           (shape.kind == Piece::Kind::kBody || tinted < kLeastTinted);
  const int needed = is_doubtful ? kStrongGain : kLeastCertainGain;
  Match found{&shape, {shape.kind, corner, {}, is_read && gain >= needed}, gain};
  if (tint != kClear) found.piece.color = tint;
  return found;
}

void SceneReader::look_around(ScreenPos seed) {
  has_window_ = {};
  unseen_.fill(~0U);
  const ScreenPos first = seed - Offset{kSpriteSize - 1, kSpriteSize - 1};
  const ScreenRect area = kScreen.intersection({first.x, first.y, kWindowSize, 2 * kSpriteSize - 1});
  for (int y = area.y; y < area.bottom(); ++y) {
    Color* into = &patch_[(y - first.y) * kWindowSize + area.x - first.x];
    if (area.w == kWindowSize) {
      std::memcpy(into, picture_->row(y) + area.x, kWindowSize);  // A fixed size is much the quicker.
    } else {
      std::memcpy(into, picture_->row(y) + area.x, area.w);
    }
    unseen_[y - first.y] = ~(static_cast<unsigned>(~scene_->covered.rows[y] >> area.x) << (area.x - first.x));
  }
}

// Four rows of the patch are as long as one of a picture.
void SceneReader::make_window(Color color) {
  has_window_[color] = true;
  for (std::size_t y = 0; y < unseen_.size(); y += 4) {
    const auto rows = std::bit_cast<std::array<unsigned, 4>>(matching(&patch_[y * kWindowSize], color));
    for (std::size_t i = 0; i < rows.size(); ++i) windows_[color][y + i] = rows[i] | unseen_[y + i];
  }
}

// All the corners are tried at once against each dot of a fixed colour.
SceneReader::Corners SceneReader::corners_around(const Shape& shape, Color shown) {
  using FourRows = unsigned __attribute__((vector_size(16)));
  using TwoWords = std::uint64_t __attribute__((vector_size(16)));
  auto corners = std::bit_cast<std::array<FourRows, kSpriteSize / 4>>(shape.covering[shown]);
  int tried = 0;
  for (const Dot dot : shape.fixed) {
    if (tried++ % 8 == 0) {
      const auto any = std::bit_cast<TwoWords>(corners[0] | corners[1] | corners[2]);
      if ((any[0] | any[1]) == 0) break;
    }
    if (!has_window_[dot.color]) make_window(dot.color);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      FourRows rows;
      std::memcpy(&rows, &windows_[dot.color][4 * i + dot.y], sizeof rows);
      corners[i] &= rows >> dot.x;
    }
  }
  return std::bit_cast<Corners>(corners);
}

std::optional<SceneReader::Match> SceneReader::best_match_on(ScreenPos seed) {
  look_around(seed);
  std::optional<Match> best;
  for (const Shape& shape : shapes_) {
    if (shape.kind == Piece::Kind::kGhost && !ghosts_) continue;
    const Corners corners = corners_around(shape, picture_->at(seed));
    // From the bottom row of the sprite up, and from its left, which decides between equals.
    for (int row = 0; row < kSpriteSize; ++row) {
      for (unsigned left = corners[row]; left != 0; left ^= std::bit_floor(left)) {
        const int column = std::countr_zero(std::bit_floor(left));
        const std::optional<Match> found =
            match(shape, seed + Offset{column - (kSpriteSize - 1), row - (kSpriteSize - 1)});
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
  }
  return best;
}

void SceneReader::peel(int least_gain, int& budget) {
  ScreenMask tried;
  int row = kScreenSize - 1;  // All the seeds below it have been tried.
  for (; budget > 0 && scene_->unexplained_count >= least_gain; --budget) {
    const std::optional<ScreenPos> seed = lowest(scene_->unexplained, tried, row);
    if (!seed) return;
    row = seed->y;
    const bool is_known_to_fail = (least_gain > 1 ? weak_ : barren_).at(*seed);
    const std::optional<Match> found = is_known_to_fail ? std::nullopt : best_match_on(*seed);
    if (!found || found->gain < least_gain) {
      if (!found || found->gain < kLeastCertainGain) weak_.set(*seed);
      if (!found && !is_known_to_fail) barren_.set(*seed);
      // Skip the neighbours too: a sprite with a large gain will be found from another of its pixels.
      tried.set(least_gain > 1 ? ScreenRect{seed->x, seed->y - 1, 3, 2} : ScreenRect::around(*seed, 0));
      continue;
    }
    accept(*found);
    scene_->unexplained_count = scene_->unexplained.count();
    // Retry the seeds near this sprite, which may belong to one that it covers.
    const ScreenRect beside = play::sprite_box(found->piece.corner).grown(kSpriteSize).intersection(kScreen);
    row = beside.bottom() - 1;
    const RowBits elsewhere = ~span_bits(beside.x, beside.right() - 1);
    for (int y = beside.y; y < beside.bottom(); ++y) {
      for (ScreenMask* seeds : {&tried, &weak_, &barren_}) seeds->rows[y] &= elsewhere;
    }
  }
}

void SceneReader::cover(int y, RowBits bits) {
  scene_->covered.rows[y] |= bits;
  scene_->unexplained.rows[y] &= ~bits;
}

void SceneReader::note_depths(const Shape& shape, ScreenPos corner) {
  const auto note = [depths = depth_.data()](ScreenPos p, std::uint8_t depth) {
    std::uint8_t& nearest = depths[p.y * kScreenSize + p.x];
    nearest = std::max(nearest, depth);
  };
  const std::uint8_t depth = depth_of(shape.kind, corner);
  const bool is_whole = kScreen.intersection(play::sprite_box(corner)) == play::sprite_box(corner);
  for (const Dot dot : shape.dots) {
    const ScreenPos p = corner + Offset{dot.x, dot.y};
    if (is_whole || kScreen.contains(p)) note(p, depth);
  }
  if (shape.kind == Piece::Kind::kIcon && shows_bar(*picture_, corner)) {
    play::progress_bar(corner).for_each([&](ScreenPos p) { note(p, kIconDepth); });
  }
}

void SceneReader::accept(const Match& found) {
  const Piece& piece = found.piece;
  const ScreenRect shown = play::sprite_box(piece.corner).intersection(kScreen);
  for (int y = shown.y; y < shown.bottom(); ++y)
    cover(y, found.shape->stencil.row(y - piece.corner.y, shown.x) >> (shown.x - piece.corner.x));
  note_depths(*found.shape, piece.corner);
  scene_->pieces.push_back(piece);
  if (piece.kind == Piece::Kind::kIcon) accept_bar(piece.corner);
}

void SceneReader::accept_bar(ScreenPos icon) {
  if (!shows_bar(*picture_, icon)) return;
  const ScreenRect bar = play::progress_bar(icon);
  const RowBits bits = span_bits(bar.x, bar.right() - 1);
  // On ground of its own colour a bar cannot be seen, but it may still hide part of a player.
  if ((scene_->unexplained.rows[bar.y] & bits) != 0) {
    const Color* first = picture_->row(bar.y) + bar.x;
    scene_->progress = static_cast<int>(std::count(first, first + bar.w, kBarFull));
  }
  cover(bar.y, bits);
}

bool SceneReader::accept_whole(const Shape& shape, ScreenPos corner) {
  if (shape.kind == Piece::Kind::kGhost && !ghosts_) return false;
  const std::optional<Color> color = shape.stencil.read(*picture_, corner);
  if (!color) return false;
  int gain = 0;
  for (int y = 0; y < kSpriteSize; ++y) {
    const RowBits gained = scene_->unexplained.rows[corner.y + y] & shape.stencil.row(y, corner.x);
    gain += std::popcount(static_cast<unsigned>(gained >> corner.x));
  }
  if (gain < kLeastCertainGain) return false;
  for (int y = 0; y < kSpriteSize; ++y) cover(corner.y + y, shape.stencil.row(y, corner.x));
  const bool is_icon = shape.kind == Piece::Kind::kIcon;
  scene_->pieces.push_back({shape.kind, corner, is_icon ? std::nullopt : color, true});
  shape_of_.push_back(&shape);
  if (is_icon) accept_bar(corner);
  return true;
}

bool SceneReader::accept_whole_on(ScreenPos seed) {
  for (std::size_t nth = 0; nth < kMostCamouflaged; ++nth) {
    for (const Shape& shape : shapes_) {
      if (nth >= shape.dots.size()) continue;
      const Dot dot = shape.dots[nth];
      if (dot.could_be(picture_->at(seed)) && accept_whole(shape, seed - Offset{dot.x, dot.y})) return true;
    }
  }
  return false;
}

bool SceneReader::read_whole(const Picture& picture, const ScreenMask& hud, bool ghosts, Scene& scene) {
  picture_ = &picture;
  scene_ = &scene;
  ghosts_ = ghosts;
  shape_of_.clear();
  scene.pieces.clear();
  scene.progress.reset();
  scene.covered = hud;
  for (int y = 0; y < kScreenSize; ++y) scene.unexplained.rows[y] &= ~hud.rows[y];

  // The viewer's own sprite needs no search.
  for (const Shape& shape : shapes_) {
    const bool is_viewers = shape.kind == (ghosts ? Piece::Kind::kGhost : Piece::Kind::kPlayer);
    if (is_viewers && accept_whole(shape, play::kOwnCorner)) break;
  }
  for (int y = kScreenSize - 1; y >= 0; --y) {
    while (scene.unexplained.rows[y] != 0) {
      if (accept_whole_on({zeros_below(scene.unexplained.rows[y]), y})) continue;
      scene.unexplained_count = scene.unexplained.count();
      return false;
    }
  }
  scene.unexplained_count = 0;
  return true;
}

void SceneReader::read_rest(const ScreenMask& hud) {
  if (scene_->unexplained_count == 0 || scene_->unexplained_count > kMostSpritePixels) return;

  depth_.fill(0);
  weak_ = barren_ = {};
  for (int y = 0; y < kScreenSize; ++y)
    for_each_bit(hud.rows[y], [&](int x) { depth_[y * kScreenSize + x] = kHudDepth; });
  for (std::size_t i = 0; i < shape_of_.size(); ++i) note_depths(*shape_of_[i], scene_->pieces[i].corner);
  int budget = kSeedBudget;
  for (const int least_gain : {kStrongGain, kLeastCertainGain, 1}) peel(least_gain, budget);
}

}  // namespace crewpilot::among_them
