#include "perception/among_them/localizer.h"

namespace crewpilot::among_them {
namespace {

constexpr int kLongestStep = 8;  // In one frame. After a longer one, the search of the whole map finds it.
// Pixels that may go unexplained, for an overlay that we do not know or a map that was touched up.
constexpr int kMostUnexplained = 400;
constexpr int kMostFitsChecked = 3;
constexpr int kMostChecks = 200;
constexpr int kFewSprites = 200;  // In pixels.

// The viewer is always drawn, so a frame with nobody in the middle is not a play frame.
bool has_viewer(const Scene& scene) {
  return std::ranges::any_of(scene.pieces, [](const Piece& piece) {
    return piece.color && chebyshev(piece.corner - play::kOwnCorner) < kSpriteSize;
  });
}

}  // namespace

Localizer::Localizer(const Map& map) : map_(map), reader_(map.source.art) {
  scene_.pieces.reserve(kUsualPieces);
  scene_.radar.reserve(kUsualPieces);
}

void Localizer::read_radar(const Query& query, WorldPos position) {
  scene_.radar.clear();
  for (const ScreenPos dot : query.hud.dots) {
    const auto under = [dot](const Piece& piece) { return play::sprite_box(piece.corner).contains(dot); };
    const bool may_be_ground = map_.scenery.looks(position).lit(dot) == play::kRadarColor &&
                               map_.scenery.shown(position, query.alive, dot) == play::kRadarColor;
    if (!may_be_ground && std::ranges::none_of(scene_.pieces, under)) scene_.radar.push_back(dot);
  }
}

void Localizer::read_scene(const Query& query, WorldPos position) {
  const std::pair viewer{position, query.alive};
  if (std::exchange(background_of_, viewer) != viewer) map_.scenery.draw(position, query.alive, background_);
  for (int y = 0; y < kScreenSize; ++y)
    scene_.unexplained.rows[y] = differing(query.picture.row(y), background_.row(y));
  reader_.read_whole(query.picture, query.hud.covers, !query.alive, scene_);
  reader_.read_rest(query.hud.covers);
  read_radar(query, position);
}

bool Localizer::read_loosely(const Query& query, WorldPos position) {
  find_unlike(query.picture, map_.scenery.looks(position), query.alive, scene_.unexplained);
  return reader_.read_whole(query.picture, query.hud.covers, !query.alive, scene_);
}

bool Localizer::is_only_fit(const Query& query, WorldPos position, Rect area) {
  candidates_.reset(map_.scenery, {}, area);
  while (const std::optional<WorldPos> rival = candidates_.take_any()) {
    if (*rival != position && !is_refuted(query, *rival, scene_.covered)) return false;
  }
  return true;
}

std::optional<Localizer::Fit> Localizer::track(const Query& query, Rect reach) {
  const Rect near = reach.intersection(map_.source.bounds());
  const Rect within = reach.grown(-1).intersection(near);
  std::optional<WorldPos> position = query.guess;
  const bool is_within = within.contains(query.guess);
  if (!is_within || !read_loosely(query, query.guess)) {
    // A search for hidden sprites at a wrong position is slow. So if many pixels are unexplained, find a
    // rough position with probes first.
    if (!is_within || !query.is_predicted || scene_.unexplained_count > kFewSprites) {
      choose_probes(query.picture, query.hud.covers, probes_);
      position =
          best_position(map_.scenery, probes_, near, query.guess, static_cast<int>(probes_.size()) / 2);
      if (!position || !within.contains(*position)) return std::nullopt;
    }
    // Only against the exact shadow may a mostly hidden sprite be certain.
    if (position == query.guess || !read_loosely(query, *position)) read_scene(query, *position);
    if (scene_.unexplained_count != 0) return std::nullopt;
  }
  if (!has_viewer(scene_) || !icons_are_at_stations(*position) || !is_only_fit(query, *position, near))
    return std::nullopt;
  read_radar(query, *position);
  possible_ = Rect::around(*position, 0);
  return Fit{*position, true};
}

bool Localizer::icons_are_at_stations(WorldPos position) const {
  return std::ranges::all_of(scene_.pieces, [&](const Piece& piece) {
    if (!trusts_stations_ || piece.kind != Piece::Kind::kIcon || !piece.certain) return true;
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
bool Localizer::is_refuted(const Query& query, WorldPos position, const ScreenMask& ignored) {
  for (int i = 0; i < kScreenSize; ++i) {
    const int y = i * 47 % kScreenSize;  // Every row, with neighbours far apart.
    const RowBits wrong = unlike_either(query.picture, map_.scenery.looks(position), y) & ~ignored.rows[y];
    if (wrong == 0) continue;
    const ScreenPos p{zeros_below(wrong), y};
    candidates_.keep_passing(map_.scenery, {p, query.picture.at(p)});
    return true;
  }
  return false;
}

bool Localizer::passes(const Query& query, WorldPos position, const ScreenMask& ignored) {
  if (is_refuted(query, position, ignored)) return false;
  map_.scenery.draw(position, query.alive, scratch_);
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
    const bool icons_fit = icons_are_at_stations(*next);
    refused_for_icon_ = refused_for_icon_ || !icons_fit;
    if (!icons_fit || (by_radar && !dots_point_at_stations(*next))) continue;
    ++checks;
    if (!(scene_fits && next == background_of_->first) && !passes(query, *next, ignored)) continue;
    if (++fits == 1) first = next;
    fitting = fitting.hull(Rect::around(*next, 0));
  }
  if (!first) return std::nullopt;
  possible_ = fitting.hull(candidates_.bounds());  // Those that were not checked may fit.
  return Fit{*first, possible_.area() == 1};
}

std::optional<Localizer::Fit> Localizer::search(const Query& query, Rect area, bool tolerant) {
  const int most_failed = static_cast<int>(probes_.size()) / 2;
  // Over the whole map a low limit is much the quicker, and is nearly always enough.
  if (area == map_.source.bounds()) {
    put_rarest_first(map_.scenery, probes_);
    for (const int limit : {most_failed / 7, most_failed / 2}) {
      const auto rough =
          best_position(map_.scenery, probes_, area, query.guess, limit, query.alive ? &map_.floor : nullptr);
      if (!rough) continue;
      if (const std::optional<Fit> fit = refine(query, area, *rough, tolerant)) return fit;
      break;
    }
  }
  const std::optional<WorldPos> rough = best_position(map_.scenery, probes_, area, query.guess, most_failed);
  return rough ? refine(query, area, *rough, tolerant) : std::nullopt;
}

std::optional<Localizer::Fit> Localizer::refine(const Query& query, Rect area, WorldPos rough,
                                                bool tolerant) {
  read_scene(query, rough);
  std::optional<Fit> fit = eliminate(query, area, scene_.covered, scene_.unexplained_count == 0);
  if (!fit && tolerant && scene_.unexplained_count <= kMostUnexplained) {
    ScreenMask ignored = scene_.covered;
    ignored |= scene_.unexplained;
    fit = eliminate(query, area, ignored, true);
  }
  if (fit && fit->position != rough) read_scene(query, fit->position);
  // Where the ground is plain, the bearings of the radar's dots still differ from place to place.
  if (fit && !fit->unique && trusts_stations_ && !scene_.radar.empty() && scene_.unexplained_count == 0) {
    const std::optional<Fit> closer = eliminate(query, possible_, scene_.covered, true, true);
    if (closer && closer->position != fit->position) read_scene(query, closer->position);
    if (closer) fit = closer;
  }
  return has_viewer(scene_) ? fit : std::nullopt;
}

std::optional<Localizer::Fit> Localizer::search_all(const Query& query, Rect reach) {
  const Rect world = map_.source.bounds();
  const Rect near = reach.intersection(world);
  choose_probes(query.picture, query.hud.covers, probes_);
  const auto near_then_far = [&](bool tolerant) {
    std::optional<Fit> fit = near.empty() ? std::nullopt : search(query, near, tolerant);
    // A fit at the edge of the area may have look-alikes just outside it.
    if (fit && fit->unique && !reach.grown(-1).contains(fit->position)) fit.reset();
    return fit ? fit : search(query, world, tolerant);
  };
  for (const bool tolerant : {false, true}) {
    refused_for_icon_ = false;
    std::optional<Fit> fit = near_then_far(tolerant);
    if (!fit && refused_for_icon_) {
      trusts_stations_ = false;
      fit = near_then_far(tolerant);
      trusts_stations_ = !fit;
    }
    if (fit) return fit;
  }
  return std::nullopt;
}

std::optional<Localizer::Fit> Localizer::locate(const Picture& picture, const Hud& hud, bool alive,
                                                std::optional<WorldPos> expected) {
  if (map_.source.bounds().empty()) return std::nullopt;
  const Query query{picture, hud, alive, expected.value_or(last_ + last_step_), expected.has_value()};
  const Rect reach = possible_.empty() ? Rect{} : possible_.grown(kLongestStep);
  std::optional<Fit> fit = possible_.area() == 1 ? track(query, reach) : std::nullopt;
  if (!fit) fit = search_all(query, reach);
  if (!fit) {
    forget();
    return std::nullopt;
  }
  last_step_ = reach.contains(fit->position) ? fit->position - last_ : Offset{};
  last_ = fit->position;
  return fit;
}

}  // namespace crewpilot::among_them
