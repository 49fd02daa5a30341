#include "perception/among_them/localizer.h"

namespace crewpilot::among_them {
namespace {

constexpr int kLongestStep = 8;  // In one frame. After a longer one, the search of the whole map finds it.
// Pixels that may go unexplained, for an overlay that we do not know or a map that was touched up.
constexpr int kForgiven = 400;
constexpr int kMostFitsChecked = 3;
constexpr int kMostChecks = 200;

// The viewer is always drawn, so a frame with nobody in the middle is not a play frame.
bool has_viewer(const Scene& scene) {
  return std::ranges::any_of(scene.pieces, [](const Piece& piece) {
    return piece.color && chebyshev(piece.corner - (play::kViewer + play::kSpriteOffset)) < kSpriteSize;
  });
}

}  // namespace

void Localizer::read_scene(const Query& query, WorldPos position) {
  const std::pair viewer{position, query.alive};
  if (std::exchange(background_of_, viewer) != viewer) map_.scenery.draw(position, query.alive, background_);
  reader_.read(query.picture, background_, query.hud, !query.alive, scene_);
}

bool Localizer::icons_are_at_stations(WorldPos position) const {
  return std::ranges::all_of(scene_.pieces, [&](const Piece& piece) {
    if (piece.kind != Piece::Kind::kIcon || !piece.certain) return true;
    const WorldPos corner = to_world(piece.corner, play::camera_for(position));
    return std::ranges::any_of(map_.source.stations,
                               [&](const Place& s) { return play::is_icon_of(s.area, corner); });
  });
}

bool Localizer::dots_point_at_stations(WorldPos position) const {
  return std::ranges::any_of(play::kBobs, [&](int bob) {
    return std::ranges::all_of(scene_.radar, [&](ScreenPos dot) {
      return std::ranges::any_of(map_.source.stations, [&](const Place& station) {
        return play::dot_for(station.area, position, bob) == dot;
      });
    });
  });
}

// A pixel that rules this position out is tried on all the other candidates too.
bool Localizer::passes(const Query& query, WorldPos position, const ScreenMask& ignored) {
  const Scenery& scenery = map_.scenery;
  for (int y = 0; y < kScreenSize; ++y) {
    const Color* row = query.picture.row(y);
    RowBits wrong = differing(row, &scenery.lit().at(position + Offset{0, y})) & ~ignored.rows[y];
    if (wrong != 0) wrong &= differing(row, &scenery.shadowed().at(position + Offset{0, y}));
    if (wrong == 0) continue;
    const int x = zeros_below(wrong);
    candidates_.keep_passing(scenery, {{x, y}, row[x]});
    return false;
  }
  scenery.draw(position, query.alive, scratch_);
  for (int y = 0; y < kScreenSize; ++y) {
    if ((differing(query.picture.row(y), scratch_.row(y)) & ~ignored.rows[y]) != 0) return false;
  }
  return true;
}

std::optional<Localizer::Fit> Localizer::eliminate(const Query& query, Rect area, const ScreenMask& ignored,
                                                   bool scene_fits, bool by_radar) {
  bare_probes_.clear();
  std::ranges::copy_if(probes_, std::back_inserter(bare_probes_), [&](Probe p) { return !ignored.at(p.at); });
  candidates_.reset(map_.scenery, bare_probes_, area);

  std::optional<WorldPos> first;
  Rect fitting;
  int fits = 0;
  for (int checks = 0; checks < kMostChecks && fits < kMostFitsChecked;) {
    const std::optional<WorldPos> next = candidates_.take_nearest(query.guess);
    if (!next) break;
    if (!icons_are_at_stations(*next) || (by_radar && !dots_point_at_stations(*next))) continue;
    ++checks;
    if (!(scene_fits && next == background_of_->first) && !passes(query, *next, ignored)) continue;
    if (++fits == 1) first = next;
    fitting = fitting.hull(Rect::around(*next, 0));
  }
  if (!first) return std::nullopt;
  possible_ = fitting.hull(candidates_.bounds());  // Those that were not checked may fit.
  return Fit{*first, possible_.area() == 1};
}

std::optional<Localizer::Fit> Localizer::search(const Query& query, Rect area, bool forgiving) {
  // A low limit is much the quicker over a wide area, and is nearly always enough.
  const int most_failed = static_cast<int>(probes_.size()) / 2;
  std::optional<WorldPos> rough;
  if (!area.contains(query.guess) || area == map_.source.bounds()) {
    rough = best_position(map_.scenery, probes_, area, query.guess, most_failed / 8);
  }
  if (!rough) rough = best_position(map_.scenery, probes_, area, query.guess, most_failed);
  if (!rough) return std::nullopt;

  read_scene(query, *rough);
  std::optional<Fit> fit = eliminate(query, area, scene_.covered, scene_.unexplained_count == 0);
  if (!fit && forgiving && scene_.unexplained_count <= kForgiven) {
    ScreenMask ignored = scene_.covered;
    ignored |= scene_.unexplained;
    fit = eliminate(query, area, ignored, true);
  }
  if (fit && fit->position != *rough) read_scene(query, fit->position);
  // Where the ground is plain, the bearings of the radar's dots still differ from place to place.
  if (fit && !fit->unique && !scene_.radar.empty() && scene_.unexplained_count == 0) {
    const std::optional<Fit> closer = eliminate(query, possible_, scene_.covered, true, true);
    if (closer && closer->position != fit->position) read_scene(query, closer->position);
    if (closer) fit = closer;
  }
  return has_viewer(scene_) ? fit : std::nullopt;
}

std::optional<Localizer::Fit> Localizer::locate(const Picture& picture, const ScreenMask& hud, bool alive,
                                                std::optional<WorldPos> expected) {
  const Rect world = map_.source.bounds();
  if (world.empty()) return std::nullopt;
  const Query query{picture, hud, alive, expected.value_or(last_ + last_step_)};
  choose_probes(picture, hud, probes_);

  const Rect reach = possible_.empty() ? Rect{} : possible_.grown(kLongestStep);
  const Rect near = reach.intersection(world);
  std::optional<Fit> fit;
  for (const bool forgiving : {false, true}) {
    if (!near.empty()) fit = search(query, near, forgiving);
    // A lone fit on the rim may be the end of a row of look-alikes that goes on outside.
    if (fit && fit->unique && !reach.grown(-1).contains(fit->position)) fit.reset();
    if (!fit) fit = search(query, world, forgiving);
    if (fit) break;
  }
  if (!fit) {
    forget();
    return std::nullopt;
  }
  last_step_ = near.contains(fit->position) ? fit->position - last_ : Offset{};
  last_ = fit->position;
  return fit;
}

}  // namespace crewpilot::among_them
