// Finds the viewer's stations on a ship with no map: roughly from the radar, and exactly from their icons.
#pragma once

#include "maps/chart.h"
#include "perception/among_them/observation.h"
#include "perception/among_them/radar_leads.h"
#include "perception/among_them/scene.h"

namespace crewpilot::among_them {

class StationFinder {
 public:
  // Adds new stations to `charted`, and fills in the view's icons. The view must have a position.
  void update(const Scene& scene, const ScreenMask& hud, std::vector<ChartedStation>& charted,
              PlayView& view);
  // For an imposter, who has no task but may fake one.
  void list(const std::vector<ChartedStation>& charted);

  // The charted stations, and after them a rough area for each lead. The list never shrinks.
  [[nodiscard]] const std::vector<Rect>& areas() const { return areas_; }
  [[nodiscard]] const std::vector<Claim>& claims() const { return claims_; }

 private:
  void read_icons(const Scene& scene, std::vector<ChartedStation>& charted, PlayView& view);
  void follow_dots(const Bearings& bearings, const std::vector<ChartedStation>& charted,
                   const PlayView& view);
  void try_size(const std::vector<ChartedStation>& charted, const PlayView& view);

  std::vector<Claim> by_icon_;  // For each charted station, leaving the leads aside.
  std::vector<Lead> leads_;
  std::vector<Rect> areas_;
  std::vector<Claim> claims_;
  WorldPos viewer_;
  bool has_radar_ = false;  // The server draws dots.
  int size_ = 16;           // Of a station, which no frame shows. It starts as that of every known ship's.
  int idle_frames_ = 0;     // Standing inside a station.
  int outside_frames_ = 0;  // Just outside one.
  int sizes_tried_ = 0;     // Since it last worked.
};

}  // namespace crewpilot::among_them
