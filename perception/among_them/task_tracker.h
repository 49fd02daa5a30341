// Works out which stations are the viewer's, from task icons and radar dots.
#pragma once

#include <span>

#include "maps/map_source.h"
#include "perception/among_them/hud.h"
#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

// Every unfinished task shows on every frame, as an icon or, with arrows on, as a radar dot. So a station is
// ruled out when it shows neither, and is claimed when no other station explains a dot.
class TaskTracker {
 public:
  explicit TaskTracker(const MapSource& map) : map_(map) { reset(); }

  void reset();
  void rule_out_all();
  // The view must have a position. `dots` are those of its radar that some station of the map would give.
  void update(const Picture& picture, const ScreenMask& hud, const PlayView& view,
              std::span<const ScreenPos> dots);
  [[nodiscard]] const std::vector<Claim>& claims() const { return claims_; }
  [[nodiscard]] const std::vector<int>& likely() const { return likely_; }

 private:
  // A station that may be the viewer's, and the dot that it would give at each bob.
  struct Candidate {
    int station = 0;
    std::array<ScreenPos, 3> dots;
  };

  [[nodiscard]] ScreenPos icon_on_screen(int station, WorldPos viewer, int bob) const;
  [[nodiscard]] bool icon_is_absent(const Picture& picture, const ScreenMask& hud, const PlayView& view,
                                    ScreenPos corner) const;
  static bool points_at(const Candidate& candidate, ScreenPos dot, unsigned bobs);
  void find_candidates(WorldPos viewer, bool all);
  void reopen(WorldPos viewer, std::span<const ScreenPos> dots);
  [[nodiscard]] unsigned possible_bobs(std::span<const ScreenPos> dots) const;

  const MapSource& map_;
  std::vector<Claim> claims_;
  std::vector<Candidate> candidates_;
  std::vector<int> likely_;
  bool has_radar_ = false;  // A dot has been seen, so the server draws them.
};

}  // namespace crewpilot::among_them
