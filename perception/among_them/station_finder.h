// Finds the viewer's stations on a ship with no map: roughly from the radar, and exactly from their icons.
#pragma once

#include "maps/charts/chart.h"
#include "perception/among_them/observation.h"
#include "perception/among_them/scene.h"
#include "perception/among_them/triangulation.h"

namespace crewpilot::among_them {

class StationFinder {
 public:
  // Adds new stations to `charted`, and fills in the view's icons. The view must have a position.
  void update(const Scene& scene, const ScreenMask& hud, std::vector<ChartedStation>& charted,
              PlayView& view);
  // Lists the stations and claims none. An imposter has no tasks, but may fake one.
  void list(const std::vector<ChartedStation>& charted);

  // The charted stations, and after them a rough area for each triangulation. The list never shrinks.
  [[nodiscard]] const std::vector<Rect>& areas() const { return areas_; }
  [[nodiscard]] const std::vector<Claim>& claims() const { return claims_; }

 private:
  void read_icons(const Scene& scene, std::vector<ChartedStation>& charted, PlayView& view);
  void follow_dots(const Bearings& bearings, const std::vector<ChartedStation>& charted,
                   const PlayView& view);
  void try_size(const std::vector<ChartedStation>& charted, const PlayView& view);

  std::vector<Claim> by_icon_;        // For each charted station, what its own icon or dot shows.
  std::vector<Triangulation> fixes_;  // Of stations that only the radar has shown.
  std::vector<Rect> areas_;
  std::vector<Claim> claims_;
  WorldPos viewer_;
  bool has_radar_ = false;  // The server draws dots.
  int size_ = 16;           // A station's side in pixels. No frame shows it, so it is found by trial.
  int idle_frames_ = 0;     // Standing inside a station.
  int outside_frames_ = 0;  // Just outside one.
  int sizes_tried_ = 0;     // Since a task last made progress.
};

}  // namespace crewpilot::among_them
