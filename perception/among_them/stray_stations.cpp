#include "perception/among_them/stray_stations.h"

#include <numeric>

namespace crewpilot::among_them {

StrayStations::StrayStations(const MapSource& map) : map_(map), by_recency_(map.stations.size()) {
  std::iota(by_recency_.begin(), by_recency_.end(), 0);
  mapped_dots_.reserve(kUsualPieces);
  view_.radar.reserve(kUsualPieces);
}

void StrayStations::reset() {
  finder_ = {};
  charted_.clear();
  has_found_ = false;
}

bool StrayStations::is_mapped(ScreenPos dot, WorldPos viewer) {
  const auto station = std::ranges::find_if(by_recency_, [&](int index) {
    return std::ranges::any_of(
        play::kBobs, [&](int bob) { return play::dot_for(map_.stations[index].area, viewer, bob) == dot; });
  });
  if (station == by_recency_.end()) return false;
  std::rotate(by_recency_.begin(), station, station + 1);
  return true;
}

void StrayStations::update(const Scene& scene, const ScreenMask& hud, const PlayView& view) {
  constexpr int kFramesToBelieve = 8;  // A sliver of a yellow player at the screen's edge looks like a dot.
  mapped_dots_.clear();
  scene_.pieces.clear();
  view_.radar.clear();
  view_.icons.clear();
  // Against a position that is only predicted, every dot and icon may seem out of place.
  for (const Offset bearing : view.radar) {
    const ScreenPos dot = play::dot_at(bearing);
    !view.exact || is_mapped(dot, *view.position) ? mapped_dots_.push_back(dot)
                                                  : view_.radar.push_back(bearing);
  }
  for (const Piece& piece : scene.pieces) {
    if (piece.kind != Piece::Kind::kIcon || !piece.certain) continue;
    const WorldPos corner = to_world(piece.corner, play::camera_for(*view.position));
    if (std::ranges::none_of(map_.stations, [&](const Place& s) { return play::is_icon_of(s.area, corner); }))
      scene_.pieces.push_back(piece);
  }
  const bool has_strays = view.exact && !(view_.radar.empty() && scene_.pieces.empty());
  stray_frames_ = has_strays ? stray_frames_ + 1 : 0;
  if (!has_found_ && stray_frames_ < (scene_.pieces.empty() ? kFramesToBelieve : 1)) return;

  view_.position = view.position;
  view_.progress = view.progress;
  finder_.update(scene_, hud, charted_, view_);
  has_found_ =
      has_found_ || std::ranges::any_of(finder_.claims(), [](Claim c) { return c > Claim::kUnknown; });
}

void StrayStations::add_to(Observation& seen) const {
  seen.found_stations.clear();
  if (!has_found_) return;
  seen.found_stations = finder_.areas();
  seen.claims.insert(seen.claims.end(), finder_.claims().begin(), finder_.claims().end());
}

}  // namespace crewpilot::among_them
