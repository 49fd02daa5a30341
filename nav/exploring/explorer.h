// Picks where to look next when there is nothing better to do.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/geometry.h"
#include "base/random.h"

namespace crewpilot {

class Explorer {
 public:
  // `sweep` is the places worth a look, such as a map's stations. A look is stale after `stale_ticks`.
  Explorer(std::vector<WorldPos> sweep, int stale_ticks)
      : sweep_(std::move(sweep)), stale_ticks_(stale_ticks) {}

  // For a sweep that grows as the ground is found.
  void add(WorldPos place);
  void looked_at(Rect view, int tick);

  // An index into the sweep: the nearest place never seen, else the nearest not seen lately, else any at
  // random. distance(index) is nothing for a place that cannot be used now.
  std::optional<int> next(int tick, Random& random,
                          const std::function<std::optional<int>(int)>& distance) const;

  [[nodiscard]] WorldPos place(int index) const { return sweep_[index]; }

 private:
  std::vector<WorldPos> sweep_;
  std::vector<std::optional<int>> seen_ = std::vector<std::optional<int>>(sweep_.size());
  int stale_ticks_;
};

}  // namespace crewpilot
