// A plain RGB picture to draw on. The window shows it, and the exports save it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/presentation.h"
#include "review/draw/typeface.h"

namespace crewpilot::review {

using CanvasPos = Point<struct CanvasSpace>;  // Pixels from the canvas's top left.
using Area = Box<CanvasPos>;

// A canvas position with fractions. The middle of pixel (0, 0) is at (0.5, 0.5).
struct SubpixelPos {
  double x = 0, y = 0;
};
constexpr SubpixelPos subpixel(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

struct Paint {
  constexpr Paint(Rgb rgb, double opacity = 1) : color(rgb), alpha(opacity) {}
  Rgb color;
  double alpha;
};

struct TextStyle {
  Rgb color;
  int size = 13;  // Pixels to the em.
  bool bold = false;
};

// Shapes are anti-aliased, and all drawing is limited to the clip area.
class Canvas {
 public:
  Canvas(int width, int height, Rgb color = {});
  // The picture of one message, which is black if the game cannot draw it.
  Canvas(const Presentation& game, Message message);

  [[nodiscard]] Area bounds() const { return bounds_; }
  [[nodiscard]] std::span<const Rgb> pixels() const { return pixels_; }
  [[nodiscard]] Rgb at(CanvasPos p) const { return pixels_[p.y * bounds_.w + p.x]; }
  void clip(Area area) { clip_ = area.intersection(bounds_); }
  void put(CanvasPos p, Paint paint);

  void fill(Area area, Paint paint, int corner_radius = 0);
  void outline(Area area, Paint paint);
  void line(SubpixelPos from, SubpixelPos to, double width, Paint paint);
  // About a pixel wide, and much quicker than line() for thousands of short ones.
  void hairline(SubpixelPos from, SubpixelPos to, Paint paint);
  void dashes(SubpixelPos from, SubpixelPos to, double width, Paint paint);
  void disc(SubpixelPos center, double radius, Paint paint) { ring(center, radius / 2, radius, paint); }
  void ring(SubpixelPos center, double radius, double width, Paint paint);
  void cross(SubpixelPos center, double radius, double width, Paint paint);
  // Stretches `other` to fill `area`, with no smoothing.
  void paste(const Canvas& other, Area area);

  // `left` is the middle of the line's left edge. Longer text is cut with an ellipsis. Returns the width.
  int text(CanvasPos left, std::string_view text, TextStyle font, int max_width = 1 << 16);
  void text_right(CanvasPos right, std::string_view text, TextStyle font);
  void text_centered(CanvasPos center, std::string_view text, TextStyle font);
  int width_of(std::string_view text, TextStyle font);
  std::vector<std::string> wrapped(std::string_view text, TextStyle font, int width);

 private:
  Area bounds_, clip_;
  std::vector<Rgb> pixels_;
  Typeface typeface_;
};

}  // namespace crewpilot::review
