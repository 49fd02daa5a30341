// Drawing on a map's picture and its walk layer together, so that what looks solid is solid.
#pragma once

#include <string_view>

#include "maps/builtin/ink.h"
#include "maps/map_source.h"

namespace crewpilot::builtin {

// Whether `p` is in `area` once `cut` pixels are taken off each corner at 45 degrees.
constexpr bool in_octagon(Rect area, int cut, WorldPos p) {
  const int from_side = std::min(p.x - area.x, area.right() - 1 - p.x);
  const int from_end = std::min(p.y - area.y, area.bottom() - 1 - p.y);
  return from_side >= 0 && from_end >= 0 && from_side + from_end >= cut;
}

// Whether `p` is in the ellipse that fills `area`.
constexpr bool in_oval(Rect area, WorldPos p) {
  const std::int64_t dx = std::int64_t{2 * (p.x - area.x) + 1 - area.w} * area.h;
  const std::int64_t dy = std::int64_t{2 * (p.y - area.y) + 1 - area.h} * area.w;
  const std::int64_t size = std::int64_t{area.w} * area.h;
  return dx * dx + dy * dy <= size * size;
}

// Each pixel's Chebyshev distance from the nearest set pixel, up to 255.
Image distance_from(const Bitmap& seeds);

// Drawing is clipped to the picture. Ovals are our own: OpenCV has none with an even width or height.
class Canvas {
 public:
  explicit Canvas(MapSource& map) : map_(&map) {}

  // A copy that also makes what it paints unwalkable.
  [[nodiscard]] Canvas solid() const;
  [[nodiscard]] Rect bounds() const { return map_->picture.bounds(); }

  // kClear paints nothing.
  void put(WorldPos p, Color color) const;
  void fill(Rect area, Color color) const;
  void outline(Rect area, Color color) const;
  void oval(Rect area, Color color) const;
  void ring(Rect area, Color color, int thickness = 1) const;
  void line(WorldPos from, WorldPos to, Color color) const;
  void stamp(WorldPos corner, const Image& image) const;
  // Centred on `top`, with `scale` pixels to each of the font's.
  void text(WorldPos top, std::string_view words, Color color, int scale = 1) const;
  // An outlined box in three-quarter view, whose lowest `height` rows are its front.
  void block(Rect area, int height, Color top, Color front) const;
  // The same, but round.
  void drum(Rect area, int height, Color top, Color front) const;

  // Paints shade(offset from the corner) at each pixel of `area`.
  template <class Shade>
  void paint(Rect area, Shade&& shade) const {
    area.for_each([&](WorldPos p) { put(p, shade(p - area.origin())); });
  }

 private:
  MapSource* map_;
  bool solid_ = false;
};

}  // namespace crewpilot::builtin
