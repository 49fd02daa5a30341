// Tests 64 viewer positions at a time against single pixels of a frame.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/among_them/layout.h"
#include "maps/scenery.h"

namespace crewpilot::among_them {

// One pixel of a frame. A position passes if the map has that colour there, lit or in shadow.
struct Probe {
  ScreenPos at;
  Color color = 0;
};

// Picks a few dozen probes, spread over the frame. Where it can, it picks both sides of an edge, since those
// change with the smallest move.
void choose_probes(const Picture& picture, const ScreenMask& skip, std::vector<Probe>& probes);
// Sorts probes so that a search of the whole map rejects most positions early.
void put_rarest_first(const Scenery& scenery, std::vector<Probe>& probes);

// The position in `area` that fails the fewest probes, if that is no more than `most_failed`. Of equals, the
// nearest to `guess`. With `only`, it must be one of those pixels.
std::optional<WorldPos> best_position(const Scenery& scenery, std::span<const Probe> probes, Rect area,
                                      WorldPos guess, int most_failed, const Bitmap* only = nullptr);

// The positions that nothing has ruled out yet.
class Candidates {
 public:
  // Starts with those in `area` that pass every probe.
  void reset(const Scenery& scenery, std::span<const Probe> probes, Rect area);
  void keep_passing(const Scenery& scenery, Probe probe);
  // Removes the one nearest to `guess`, and returns it.
  std::optional<WorldPos> take_nearest(WorldPos guess);
  std::optional<WorldPos> take_any();
  [[nodiscard]] Rect bounds() const;

 private:
  struct Run {
    WorldPos first;
    std::uint64_t bits = 0;  // Never 0.
  };
  std::vector<Run> runs_;
};

}  // namespace crewpilot::among_them
