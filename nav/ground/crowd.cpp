#include "nav/ground/crowd.h"

namespace crewpilot {
namespace {

constexpr int kStandingTicks = 12;
constexpr int kLongestWayOut = 32;

}  // namespace

void Crowd::see(std::span<const Body> bodies) {
  members_.swap(before_);
  members_.clear();
  areas_.clear();
  for (const Body& body : bodies) {
    const auto known = std::ranges::find(before_, body.id, [](const Member& m) { return m.body.id; });
    // A body that has just come into view is taken to be standing, as most are.
    int still_ticks = kStandingTicks;
    if (known != before_.end()) still_ticks = known->body.area == body.area ? known->still_ticks + 1 : 0;
    if (still_ticks == kStandingTicks) ++revision_;
    members_.push_back({body, still_ticks});
    areas_.push_back(body.area);
  }
}

std::vector<Rect> Crowd::obstacles(int exempt, bool walkers_too) const {
  std::vector<Rect> found;
  for (const Member& member : members_) {
    if (member.body.id != exempt && (walkers_too || member.still_ticks >= kStandingTicks))
      found.push_back(member.body.area);
  }
  return found;
}

bool Crowd::blocks(Rect own, Offset direction) const {
  return std::ranges::any_of(areas_, [&](Rect other) {
    const auto meets = [&](int dx, int dy) {
      return Rect{own.x + dx, own.y + dy, own.w, own.h}.intersection(other).area() >
             own.intersection(other).area();
    };
    return meets(direction.x, 0) || meets(0, direction.y);
  });
}

WorldPos place_beside(const Terrain& terrain, WorldPos spot, int side, int distance) {
  for (int turn = 0; turn < 8; ++turn) {
    const WorldPos place = spot + kCompass[(side + turn) % 8] * distance;
    if (terrain.fits(place)) return place;
  }
  return spot;
}

Offset way_out(const Terrain& terrain, WorldPos from, int attempt) {
  std::array<std::pair<int, int>, 8> ways;  // Cost and heading.
  for (int heading = 0; heading < 8; ++heading) {
    int steps = 1;
    while (steps < kLongestWayOut && !terrain.fits(from + kCompass[heading] * steps)) ++steps;
    ways[heading] = {travel_cost(kCompass[heading] * steps), heading};
  }
  std::ranges::sort(ways);
  return kCompass[ways[attempt % 8].second];
}

}  // namespace crewpilot
