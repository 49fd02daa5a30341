// A plain RGB picture to draw on. The window shows it, and the exports save it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/bitscreen/frame.h"
#include "review/draw/typeface.h"

namespace crewpilot::review {

using CanvasPos = Point<struct CanvasSpace>;  // Pixels from the canvas's top left.
using Area = Box<CanvasPos>;

// The same space, between pixels: the middle of pixel (0, 0) is at (0.5, 0.5).
struct Spot {
  double x = 0, y = 0;
};
constexpr Spot spot_at(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

struct Ink {
  constexpr Ink(Rgb rgb, double opacity = 1) : color(rgb), alpha(opacity) {}
  Rgb color;
  double alpha;
};

struct Pen {
  Rgb color;
  int size = 13;  // Pixels to the em.
  bool bold = false;
};

// Edges are smoothed, and everything is clipped.
class Canvas {
 public:
  Canvas(int width, int height, Rgb color = {});

  [[nodiscard]] Area bounds() const { return bounds_; }
  [[nodiscard]] std::span<const Rgb> pixels() const { return pixels_; }
  [[nodiscard]] Rgb at(CanvasPos p) const { return pixels_[p.y * bounds_.w + p.x]; }
  void clip(Area area) { clip_ = area.intersection(bounds_); }
  void put(CanvasPos p, Ink ink);

  void fill(Area area, Ink ink, int corner_radius = 0);
  void outline(Area area, Ink ink);
  void line(Spot from, Spot to, double width, Ink ink);
  void dashes(Spot from, Spot to, double width, Ink ink);
  void disc(Spot center, double radius, Ink ink) { line(center, center, 2 * radius, ink); }
  void ring(Spot center, double radius, double width, Ink ink);
  void cross(Spot center, double radius, double width, Ink ink);
  void paste(const Canvas& other, CanvasPos corner);
  void paste(const Frame& frame, CanvasPos corner, int scale);

  // `left` is the middle of the line's left edge. Text wider than `most` ends in an ellipsis. Returns the
  // width.
  int text(CanvasPos left, std::string_view text, Pen pen, int most = 1 << 16);
  void text_before(CanvasPos right, std::string_view text, Pen pen);
  void text_around(CanvasPos center, std::string_view text, Pen pen);
  int width_of(std::string_view text, Pen pen);
  std::vector<std::string> wrapped(std::string_view text, Pen pen, int width);

 private:
  [[nodiscard]] Area near(Spot a, Spot b, double reach) const;

  Area bounds_, clip_;
  std::vector<Rgb> pixels_;
  Typeface typeface_;
};

}  // namespace crewpilot::review
