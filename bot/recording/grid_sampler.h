// Decides on which frames a log gets the whole grid, since a large one is too dear to keep on each.
#pragma once

#include "record/grid_snapshot.h"

namespace crewpilot {

class GridSampler {
 public:
  // Call it on every frame. Most get an empty shot. `learnt` is as for GridSnapshot::of().
  record::GridSnapshot shoot(const Overlay& overlay, CellRect learnt = {}) {
    constexpr int kCellsAFrame = 1000;
    constexpr int kShortestGap = 4;
    if (--wait_ > 0 || overlay.bounds().empty()) return {};
    wait_ =
        std::clamp(overlay.bounds().area() / kCellsAFrame, kShortestGap, record::GridSnapshot::kLongestGap);
    return record::GridSnapshot::of(overlay, learnt);
  }
  // Makes the next frame one of them.
  void hurry() { wait_ = 0; }

 private:
  int wait_ = 0;
};

}  // namespace crewpilot
