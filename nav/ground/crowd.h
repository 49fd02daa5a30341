// Other solid movers. They are obstacles for as long as they are seen, and never enter the grid as walls.
#pragma once

#include <span>
#include <vector>

#include "nav/ground/terrain.h"

namespace crewpilot {

struct Body {
  int id = 0;
  Rect area;
};

class Crowd {
 public:
  // Once a frame, with everyone whose exact place it shows.
  void see(std::span<const Body> bodies);

  [[nodiscard]] std::span<const Rect> areas() const { return areas_; }
  // The bodies to plan round: those standing still, or all with `walkers_too`, but never the one whose id is
  // `exempt`.
  [[nodiscard]] std::vector<Rect> obstacles(int exempt, bool walkers_too) const;
  // Whether somebody is right in the way of `own` on an axis of `direction`.
  [[nodiscard]] bool blocks(Rect own, Offset direction) const;
  // Goes up whenever somebody comes to stand.
  [[nodiscard]] int revision() const { return revision_; }

 private:
  struct Member {
    Body body;
    int still_ticks = 0;
  };

  std::vector<Member> members_, before_;
  std::vector<Rect> areas_;
  int revision_ = 0;
};

// Where to wait for a meeting at `spot`: `distance` from it toward kCompass[side], or the next side clockwise
// that has room. Movers with different sides stay out of each other's way, and leave the spot itself free.
WorldPos place_beside(const Terrain& terrain, WorldPos spot, int side, int distance);

// The direction that soonest frees a mover that is inside something. Each further `attempt` is the next best.
Offset way_out(const Terrain& terrain, WorldPos from, int attempt);

}  // namespace crewpilot
