// Learns what blocks sight from the shadows, since the stream has no wall layer.
#pragma once

#include "game/bitscreen/sight.h"
#include "game/sprite_v1/records.h"

namespace crewpilot::crewrift {

// It starts from the floor, and takes all else for wall until a shadow shows otherwise. So it errs toward
// thinking that a place is hidden, and nobody is taken to have vanished from a place that was out of sight.
class WallLearner {
 public:
  // In `floor_only`, all that cannot be walked on blocks sight.
  explicit WallLearner(const Sight& floor_only);

  [[nodiscard]] bool has_seen_from(WorldPos viewer) const { return viewpoints_.at(viewpoint_of(viewer)); }
  // Throws BadData.
  void see(WorldPos viewer, const sprite_v1::Sprite& shadow);
  [[nodiscard]] const Sight& sight() const { return sight_; }

 private:
  static constexpr int kViewpointSize = 96;  // It reads one shadow in each square of this size.
  static WorldPos viewpoint_of(WorldPos viewer) {
    return {viewer.x / kViewpointSize, viewer.y / kViewpointSize};
  }

  Sight sight_;
  Bitmap viewpoints_;  // Those that it has learned from.
};

}  // namespace crewpilot::crewrift
