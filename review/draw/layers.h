// What can be switched on and off on the map.
#pragma once

#include <array>
#include <bitset>
#include <string_view>

#include "base/result.h"

namespace crewpilot::review {

enum class Layer { kPosition, kGrid, kGraph, kRoute, kAim, kSightings, kTruth, kPlaces };
inline constexpr std::array<std::string_view, 8> kLayerNames = {"position", "grid",      "graph", "route",
                                                                "aim",      "sightings", "truth", "places"};

class Layers {
 public:
  // All but the grid and the graph, which would hide the rest.
  Layers() {
    shown_.set();
    flip(Layer::kGrid);
    flip(Layer::kGraph);
  }
  // Names with commas between them, or "all".
  static Result<Layers> parse(std::string_view list);

  [[nodiscard]] bool has(Layer layer) const { return shown_[static_cast<std::size_t>(layer)]; }
  void flip(Layer layer) { shown_.flip(static_cast<std::size_t>(layer)); }
  friend bool operator==(const Layers&, const Layers&) = default;

 private:
  std::bitset<kLayerNames.size()> shown_;
};

}  // namespace crewpilot::review
