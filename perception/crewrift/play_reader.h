// Reads the play screen.
#pragma once

#include <bitset>

#include "game/sprite_v1/scene.h"
#include "maps/map_source.h"
#include "perception/among_them/observation.h"

namespace crewpilot::crewrift {

// One reader serves one game.
class PlayReader {
 public:
  PlayReader();
  // Fills in `play`, `claims`, and the viewer's role and colour. Throws BadData.
  void read(const sprite_v1::Scene& scene, const MapSource& map, among_them::Observation& seen);

 private:
  const sprite_v1::Object& find_viewer(std::span<const sprite_v1::Object> players, bool alive,
                                       std::optional<Color> self);
  void read_figures(const sprite_v1::Scene& scene, among_them::Observation& seen);
  void read_tasks(const sprite_v1::Scene& scene, const MapSource& map, among_them::Observation& seen);

  ScreenPos own_corner_;                        // Where the viewer's figure is drawn.
  std::bitset<among_them::kMaxPlayers> slots_;  // Those whose figure has been there on every frame.
  bool has_arrows_ = false;                     // The server shows them for tasks that are out of view.
  std::string rgba_;
};

}  // namespace crewpilot::crewrift
