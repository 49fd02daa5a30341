// Triangulates stations that nobody has mapped, from the radar's dots.
#pragma once

#include <vector>

#include "game/bitscreen/screen_mask.h"

namespace crewpilot::among_them {

// The radar dots of one frame, indexed by their distance around the screen's edge.
class Bearings {
 public:
  enum class Answer { kNo, kDot, kAtTheEdge, kOnScreen };

  // `marked` is every pixel that could be a dot, or hide one.
  Bearings(WorldPos viewer, const ScreenMask& marked);

  // Whether an icon with its middle somewhere in `area` could have given one of the dots.
  [[nodiscard]] Answer allows(Rect area) const;
  [[nodiscard]] WorldPos viewer() const { return viewer_; }

 private:
  static constexpr int kAround = 4 * (kScreenSize - 1);

  WorldPos viewer_;
  std::array<int, kAround + 1> before_{};  // How many are marked before each place.
};

// Locates one task icon. A dot gives a wedge that holds the icon, kept as a list of squares. As the viewer
// moves, each square that would have given no dot is dropped, until few are left. So dots need not be matched
// from frame to frame.
class Triangulation {
 public:
  Triangulation(WorldPos viewer, ScreenPos dot);

  [[nodiscard]] bool is_live() const { return !squares_.empty(); }
  void narrow(const Bearings& bearings);
  void rule_out(Rect area);
  // Ground of the radar's colour gives dots too, but they do not keep their bearing as the viewer moves.
  void confirm(const Bearings& sure_dots);
  [[nodiscard]] bool is_confirmed() const { return is_live() && confirmations_ >= kConfirmations; }

  [[nodiscard]] bool explains(const Bearings& one_dot) const;
  [[nodiscard]] bool allows(WorldPos icon) const;
  // The middle of the icon. While the range is in doubt, it errs on the near side.
  [[nodiscard]] WorldPos estimate() const { return estimate_; }

 private:
  static constexpr int kConfirmations = 5;

  // Sorted by distance from where the dot was first seen. Distant squares are larger, and are split as the
  // viewer nears them.
  std::vector<Rect> squares_;
  WorldPos estimate_;
  int confirmations_ = 0;
};

}  // namespace crewpilot::among_them
