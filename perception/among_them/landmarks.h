// Registers a frame against a chart, by a few hundred of its pixels that lie along edges.
#pragma once

#include "game/bitscreen/screen_mask.h"
#include "maps/atlas.h"
#include "perception/among_them/candidates.h"

namespace crewpilot::among_them {

class Landmarks {
 public:
  static constexpr int kMostReach = 24;

  struct Match {
    WorldPos position;    // The viewer's.
    bool unique = false;  // If not, the picture leaves at least one axis to the guess.
    int known = 0;        // Landmarks that the chart has seen,
    int conflicts = 0;    // and those of them that it has seen otherwise.
  };

  // `skip` is what does not show the ground.
  void choose(const Picture& picture, const ScreenMask& skip);
  [[nodiscard]] int size() const { return static_cast<int>(probes_.size()); }

  // Whether it has no edge at all, so that no step would change it.
  [[nodiscard]] bool is_plain() const { return edges_[0] + edges_[1] == 0; }

  // The best position within `reach` of the guess. The chart must cover the screen of every one.
  [[nodiscard]] Match best_near(const Chart& chart, WorldPos guess, int reach) const;
  // The one position on the chart's open ground that fits, if there is just one.
  [[nodiscard]] std::optional<WorldPos> find(const Chart& chart) const;

 private:
  // Two neighbours of which one is the other's colour in shadow. Either look is allowed anywhere, so no shift
  // makes them conflict, and only a match says anything.
  struct Seam {
    ScreenPos first;
    std::array<Color, 2> colors;
  };

  void choose_along(int axis, const Picture& picture, const ScreenMask& edges);
  [[nodiscard]] int broken_seams(int axis, const Chart& chart, WorldPos viewer) const;
  [[nodiscard]] int conflicts_at(const Chart& chart, WorldPos viewer, int most) const;
  [[nodiscard]] bool passes(const Chart& chart, WorldPos viewer) const;

  std::vector<Probe> probes_;
  std::array<std::vector<Seam>, 2> seams_;  // Side by side, and one above the other.
  std::array<int, 2> edges_{};
};

// The shift at which `chart` would absorb `other`, if they overlap.
std::optional<Offset> align(const Chart& chart, const Chart& other);

// Puts `chart` first in the atlas, joined with all that it overlaps.
void file_chart(Chart chart, Atlas& atlas);

}  // namespace crewpilot::among_them
