// Finds the viewer's stations that are not where the map has them, as when the server's map is a newer one.
#pragma once

#include "maps/map_source.h"
#include "perception/among_them/station_finder.h"

namespace crewpilot::among_them {

// Icons and radar dots that no station of the map explains are followed as they are on a ship with no map.
class StrayStations {
 public:
  explicit StrayStations(const MapSource& map);

  void reset();
  // The view must have a position.
  void update(const Scene& scene, const ScreenMask& hud, const PlayView& view);
  // The dots of the last view that a station of the map would give.
  [[nodiscard]] const std::vector<ScreenPos>& mapped_dots() const { return mapped_dots_; }
  // Sets the found stations, and appends their claims.
  void add_to(Observation& seen) const;

 private:
  [[nodiscard]] bool is_mapped(ScreenPos dot, WorldPos viewer);

  const MapSource& map_;
  std::vector<ScreenPos> mapped_dots_;
  std::vector<int> by_recency_;  // Stations, by when they last explained a dot, which makes the search short.

  // The part of the frame that the map does not explain.
  Scene scene_;
  PlayView view_;
  StationFinder finder_;
  std::vector<ChartedStation> charted_;
  int stray_frames_ = 0;    // In a row.
  bool has_found_ = false;  // A station, or a triangulation that has kept its bearing.
};

}  // namespace crewpilot::among_them
