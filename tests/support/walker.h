// A navigator and a body that obeys it, on true ground that may differ from its map.
#pragma once

#include <deque>
#include <functional>

#include "nav/navigator.h"
#include "tests/support/stage.h"

namespace crewpilot::test {

struct Walker {
  Walker(const SharedMap& map, WorldPos start, int delay = 0, Footprint size = {},
         const NavSettings& settings = {})
      : navigator(map, size, settings),
        ground(map->floor),
        footprint(size),
        body{start},
        on_the_way(delay + 1) {}

  // One frame: it is observed and answered, and then the body moves.
  Steering tick(const Goal& goal) {
    navigator.observe({body.position, true, flying});
    if (look) look();
    const Steering steering = navigator.steer(goal, dangers);
    navigator.press(steering.direction);
    on_the_way.pop_front();
    on_the_way.push_back(steering.direction);
    step_motion(physics, body, pinned ? Offset{} : on_the_way.front(), [&](WorldPos p) {
      bool fits = true;
      footprint.at(p).for_each([&](WorldPos q) { fits = fits && ground.at(q); });
      return fits || flying;
    });
    trail.push_back(body.position);
    return steering;
  }

  // Ticks until the trip ends one way or another, and returns how.
  Progress walk(const Goal& goal, int most_ticks = 2000) {
    Progress progress = Progress::kMoving;
    for (int i = 0; i < most_ticks && progress < Progress::kArrived; ++i) progress = tick(goal).progress;
    return progress;
  }
  [[nodiscard]] int ticks() const { return static_cast<int>(trail.size()); }

  Navigator navigator;
  Bitmap ground;
  Footprint footprint;
  Physics physics;
  Motion body;
  std::vector<Danger> dangers;
  bool flying = false;
  bool pinned = false;         // The server ignores its buttons.
  std::function<void()> look;  // Called on each frame, before it is answered.
  std::deque<Offset> on_the_way;
  std::vector<WorldPos> trail;
};

}  // namespace crewpilot::test
