// Finds places for a map's labels, so that none covers another or is cut by the edge.
#pragma once

#include "review/draw/canvas.h"

namespace crewpilot::review {

struct Label {
  Area box;
  std::string text;
  TextStyle font;

  void draw(Canvas& canvas) const;
};

// Add the most important first. One that finds no place is left out, and then the call returns false.
class Labels {
 public:
  // `ruler` only measures text.
  Labels(Canvas& ruler, Area bounds) : ruler_(ruler), bounds_(bounds) {}

  // Labels keep off a marker unless they have nowhere else to go.
  void avoid(Area marker) { markers_.push_back(marker); }
  void forget_markers() { markers_.clear(); }
  // Above the marker at `at`, or else on another side of it.
  bool add_beside(CanvasPos at, std::string_view text, TextStyle font);
  // At the top of a room that is large enough, or else at its foot or middle.
  bool add_inside(Area room, std::string_view text, TextStyle font);
  [[nodiscard]] const std::vector<Label>& placed() const { return placed_; }

 private:
  static constexpr int kHeight = 15, kPadding = 8;

  bool add(std::span<const CanvasPos> centers, std::string_view text, TextStyle font);

  Canvas& ruler_;
  Area bounds_;
  std::vector<Area> markers_;
  std::vector<Label> placed_;
};

}  // namespace crewpilot::review
