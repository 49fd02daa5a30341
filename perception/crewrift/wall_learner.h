// Learns what blocks sight from the shadows, since the stream has no wall layer.
#pragma once

#include "game/bitscreen/sight.h"
#include "game/sprite_v1/records.h"

namespace crewpilot::crewrift {

// It starts from the floor, and takes all else for wall until a shadow shows otherwise. So it errs toward
// thinking that a place is hidden, and nobody is taken to have vanished from a place that was out of sight.
class WallLearner {
 public:
  explicit WallLearner(const Bitmap& walk);

  // Throws BadData.
  void see(WorldPos viewer, const sprite_v1::Sprite& shadow);
  [[nodiscard]] const Sight& sight() const { return sight_; }

 private:
  static constexpr int kViewpointSize = 4;  // Shadows from places this close together teach much the same.

  Sight sight_;
  Bitmap viewpoints_;  // Those that it has learned from.
  std::string rgba_;
};

}  // namespace crewpilot::crewrift
