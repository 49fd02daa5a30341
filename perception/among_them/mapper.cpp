#include "perception/among_them/mapper.h"

namespace crewpilot::among_them {
namespace {

constexpr int kUsualReach = 6;  // From a prediction.
constexpr int kGrowth = 96;     // That a chart grows by.
// Shares of the known landmarks that conflict.
constexpr int kGoodFit = 24, kTolerableFit = 4;
constexpr int kDoubt = 24;       // As if this many more agreed, for a frame with few.
constexpr int kLookSpacing = 5;  // Pixels walked between readings of the shadows.
constexpr int kFirstLooks = 4;   // From a new place, to learn its colours.
constexpr int kSoonestSearch = 8, kLatestSearch = 96;

bool fits(const Landmarks::Match& match, int share) {
  return match.conflicts * share <= match.known + kDoubt;
}

}  // namespace

Mapper::Mapper(const MapSource& source) : spotter_(source.art), reader_(source.art) {
  for (Chart& chart : decode_atlas(source.charts)) earlier_.push_back({std::move(chart)});
}

void Mapper::interrupt(Screen screen) {
  ground_.forget_changes();
  if (screen == Screen::kUnknown) return;
  is_sent_home_ = true;
  is_new_game_ = is_new_game_ || (screen != Screen::kVoting && screen != Screen::kVoteResult);
}

std::optional<Landmarks::Match> Mapper::fit_near(WorldPos guess, int reach) {
  if (!chart_.cover(play::view_from(guess).grown(reach), kGrowth)) return std::nullopt;
  return landmarks_.best_near(chart_, guess, reach);
}

// Nothing if the frame is of no place on this chart.
std::optional<Landmarks::Match> Mapper::follow(std::optional<WorldPos> guess) {
  std::optional<Landmarks::Match> near = guess ? fit_near(*guess, kUsualReach) : std::nullopt;
  if (near && is_sent_home_ && !(fits(*near, kGoodFit) && 2 * near->known > landmarks_.size())) near.reset();
  if (near && fits(*near, kGoodFit)) return near;
  if (near) {
    // Frames were lost, or it has come by dead reckoning to a part that it knew.
    const std::optional<Landmarks::Match> wide = fit_near(*guess, Landmarks::kMostReach);
    if (wide && fits(*wide, kGoodFit) && 3 * wide->known > 2 * near->known) return wide;
  }
  if (const std::optional<WorldPos> found = landmarks_.find(chart_)) return fit_near(*found, 1);
  return near && fits(*near, kTolerableFit) ? near : std::nullopt;
}

void Mapper::begin_chart() {
  if (is_locked_) earlier_.insert(earlier_.begin(), {std::move(chart_), true});
  if (std::ssize(earlier_) > 2 * kMostCharts)
    earlier_.erase(
        std::ranges::min_element(earlier_, {}, [](const EarlierChart& s) { return s.chart.seen_pixels(); }));
  chart_ = {};
  position_ = {};
  chart_.cover(play::view_from(position_), kGrowth);
  ground_ = {};
  stations_ = {};
  is_locked_ = is_exact_ = false;
  moves_ = next_search_ = 0;
  ++charts_begun_;
}

void Mapper::search_earlier_charts() {
  next_search_ = moves_ + std::clamp(moves_ / 4, kSoonestSearch, kLatestSearch);
  std::erase_if(earlier_, [&](const EarlierChart& earlier) {
    const std::optional<WorldPos> found = landmarks_.find(earlier.chart);
    if (!found || !chart_.agrees_with(earlier.chart, position_ - *found) ||
        !chart_.absorb(earlier.chart, position_ - *found))
      return false;
    ground_.changed_all();
    has_recognised_ = has_recognised_ || !earlier.is_own;
    is_locked_ = is_exact_ = true;
    return true;
  });
}

// Sprites that overlap are read against the chart, as they are against a map.
void Mapper::read_sprites(const Shown& shown, WorldPos viewer) {
  ScreenMask unseen;
  scene_.unexplained = shown.sprites.whole;
  for (int y = 0; y < kScreenSize; ++y) {
    const Spot* spots = chart_.spot(to_world({0, y}, play::camera_for(viewer)));
    std::array<Color, kScreenSize> likenesses{};
    for (int x = 0; x < kScreenSize; ++x)
      likenesses[x] = static_cast<Color>(kLikeness[shown.picture.row(y)[x]][spots[x].looks]);
    const auto those = [&](Likeness like) { return matching(likenesses.data(), static_cast<Color>(like)); };
    news_.rows[y] = ~those(Likeness::kSame);
    unseen.rows[y] = those(Likeness::kUnseen);
    scene_.unexplained.rows[y] |= those(Likeness::kConflict);
  }
  if (!reader_.read_whole(shown.picture, shown.hud.covers, !shown.alive, scene_))
    reader_.read_rest(shown.hud.covers);

  // What is left over beside a sprite is more likely a sprite than new ground. And where the chart is blank,
  // nothing would give away a player who is half behind another.
  const int margin = scene_.unexplained_count > 0 ? kSpriteSize / 2 : 0;
  ScreenMask beside_others;
  for (const Piece& piece : scene_.pieces) {
    const ScreenRect box = play::sprite_box(piece.corner);
    skip_.set(box.grown(margin));
    if (piece.kind == Piece::Kind::kIcon) {
      if (scene_.progress) skip_.set(play::progress_bar(piece.corner));
    } else if (piece.corner != play::kOwnCorner) {
      beside_others.set(box.grown(kSpriteSize));
    }
  }
  for (int y = 0; y < kScreenSize; ++y) skip_.rows[y] |= unseen.rows[y] & beside_others.rows[y];
}

// On a plain floor, a heap of players would be the only landmark. So if the first choice surprises, the
// sprites are read there, and it chooses again without them.
void Mapper::choose_landmarks(const Shown& shown, std::optional<WorldPos> guess) {
  skip_ = shown.sprites.boxes;
  skip_ |= shown.hud.covers;
  skip_.set(play::sprite_box(play::kOwnCorner));
  landmarks_.choose(shown.picture, skip_);
  const std::optional<Landmarks::Match> first = guess ? fit_near(*guess, kUsualReach) : std::nullopt;
  if (!first || (first->conflicts == 0 && first->position == guess)) return;
  const ScreenMask before = skip_;
  read_sprites(shown, first->position);
  if (skip_ != before) landmarks_.choose(shown.picture, skip_);
}

// A dot is one pixel, with at most one other beside it. More of its colour is ground, or a sprite.
void Mapper::read_radar(const Picture& picture, const Hud& hud) {
  scene_.radar.clear();
  for (const ScreenPos dot : hud.dots) {
    const auto under = [dot](const Piece& piece) { return play::sprite_box(piece.corner).contains(dot); };
    int alike = 0;
    ScreenRect::around(dot, 1).intersection(kScreen).for_each([&](ScreenPos p) {
      if (p != dot && picture.at(p) == play::kRadarColor) alike += kScreen.grown(-1).contains(p) ? 2 : 1;
    });
    if (alike < 2 && chart_.at(to_world(dot, play::camera_for(position_))).bright() != play::kRadarColor &&
        std::ranges::none_of(scene_.pieces, under))
      scene_.radar.push_back(dot);
  }
}

void Mapper::stitch(const Picture& picture) {
  for (int y = 0; y < kScreenSize; ++y) {
    const WorldPos first = to_world({0, y}, play::camera_for(position_));
    Spot* spots = chart_.spot(first);
    for_each_bit(news_.rows[y] & ~skip_.rows[y], [&](int x) {
      const Spot before = spots[x];
      note_look(spots[x], picture.row(y)[x]);
      if (spots[x].has_two_looks() && spots[x].clarity < 0) spots[x].clarity = 0;
      if (spots[x].clarity != before.clarity || spots[x].footing != before.footing)
        ground_.changed(first + Offset{x, 0});
    });
  }
}

bool Mapper::see(const Picture& picture, const Hud& hud, bool alive, std::optional<WorldPos> expected,
                 bool seems_so) {
  ground_.forget_changes();
  if (is_new_game_ && !seems_so) return false;
  const Shown shown{picture, hud, alive, spotter_.spot(picture, hud.covers, !alive)};
  std::optional<WorldPos> guess = is_locked_ ? expected.value_or(position_) : position_;
  if (is_sent_home_) guess = is_new_game_ ? std::nullopt : chart_.home;
  choose_landmarks(shown, guess);
  const std::optional<Landmarks::Match> match = is_new_game_ ? std::nullopt : follow(guess);
  if (!match && !seems_so) return false;
  const WorldPos before = position_;
  if (match) {
    position_ = match->position;
    is_exact_ = match->unique;
    is_locked_ = is_locked_ || position_ != before || landmarks_.is_plain();
  } else {
    begin_chart();
  }
  const bool has_jumped = !match || is_sent_home_ || chebyshev(position_ - before) > kUsualReach;
  if (std::exchange(is_sent_home_, false)) chart_.home = position_;
  is_new_game_ = false;

  read_sprites(shown, position_);
  read_radar(picture, hud);
  stitch(picture);
  if (alive && !has_jumped) ground_.walked(chart_, tally_, before, position_);
  if (has_jumped) looks_due_ = kFirstLooks;
  if (alive && (looks_due_ > 0 || chebyshev(position_ - looked_from_) >= kLookSpacing)) {
    looks_due_ = std::max(0, looks_due_ - 1);
    looked_from_ = position_;
    ground_.saw(chart_, position_, shadows_.read(picture, skip_, chart_, tally_, position_));
  }
  moves_ += position_ != before ? 1 : 0;
  if (moves_ >= next_search_) search_earlier_charts();
  return true;
}

void Mapper::bumped(Bump bump) {
  const Rect near = Rect::around(position_, 2 * kUsualReach);
  if (near.contains(bump.from) && near.contains(bump.to)) ground_.bumped(chart_, tally_, bump);
}

void Mapper::find_stations(const Hud& hud, bool has_tasks, PlayView& view) {
  if (!has_tasks) return stations_.list(chart_.stations);
  stations_.update(scene_, hud.covers, chart_.stations, view);
}

Atlas Mapper::learned() const {
  Atlas atlas;
  if (is_locked_) atlas.push_back(chart_);
  for (const EarlierChart& earlier : earlier_) {
    if (earlier.is_own) atlas.push_back(earlier.chart);
  }
  return atlas;
}

}  // namespace crewpilot::among_them
