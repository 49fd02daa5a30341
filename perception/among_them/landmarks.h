// Registers a frame against a chart, by a few hundred of its pixels that lie along edges.
#pragma once

#include "game/among_them/layout.h"
#include "game/bitscreen/screen_mask.h"
#include "maps/charts/atlas.h"
#include "perception/among_them/candidates.h"

namespace crewpilot::among_them {

class Landmarks {
 public:
  static constexpr int kMostReach = 24;

  struct Match {
    WorldPos position;    // The viewer's.
    bool unique = false;  // If false, at least one coordinate is taken from the guess.
    int known = 0;        // How many landmarks fall on pixels that the chart has seen.
    int conflicts = 0;    // How many of those conflict with the chart.
  };

  // Picks landmarks from a frame. `skip` is the pixels that do not show the ground.
  void choose(const Picture& picture, const ScreenMask& skip);
  [[nodiscard]] int size() const { return static_cast<int>(probes_.size()); }

  // Whether the frame has no edges, so that a step would not change it.
  [[nodiscard]] bool is_plain() const { return edges_[0] + edges_[1] == 0; }

  // The best position within `reach` of the guess. The chart must cover the screen of every one.
  [[nodiscard]] Match best_near(const Chart& chart, WorldPos guess, int reach) const;
  // The one position on the chart's open ground that fits, if there is just one.
  [[nodiscard]] std::optional<WorldPos> find(const Chart& chart) const;

 private:
  // Two neighbouring pixels, one of which has the colour that the other has in shadow. A misplaced seam never
  // conflicts, since any pixel may be in shadow, so seams are scored by whether they match.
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
