#include "maps/builtin/canvas.h"

namespace crewpilot::builtin {

// Two raster scans (Rosenfeld and Pfaltz, 1966), each looking at the four neighbours it has passed.
Image distance_from(const Bitmap& seeds) {
  Image distance(seeds.width(), seeds.height(), 254);
  seeds.bounds().for_each([&](WorldPos p) {
    if (seeds.at(p)) distance.at(p) = 0;
  });
  for (const int step : {1, -1}) {
    const Rect inner = seeds.bounds().grown(-1);
    inner.for_each([&](WorldPos q) {
      const WorldPos p = step > 0 ? q : WorldPos{inner.right() - q.x, inner.bottom() - q.y};
      const int nearest = std::min({distance.at({p.x - step, p.y}), distance.at({p.x - 1, p.y - step}),
                                    distance.at({p.x, p.y - step}), distance.at({p.x + 1, p.y - step})});
      distance.at(p) = static_cast<Color>(std::min<int>(distance.at(p), nearest + 1));
    });
  }
  return distance;
}

Canvas Canvas::solid() const {
  Canvas brush = *this;
  brush.solid_ = true;
  return brush;
}

void Canvas::put(WorldPos p, Color color) const {
  if (color == kClear || !bounds().contains(p)) return;
  map_->picture.at(p) = color;
  if (solid_) map_->walk.set(p, false);
}

void Canvas::fill(Rect area, Color color) const {
  area.for_each([&](WorldPos p) { put(p, color); });
}

void Canvas::outline(Rect area, Color color) const {
  area.for_each([&](WorldPos p) { put(p, area.grown(-1).contains(p) ? kClear : color); });
}

void Canvas::oval(Rect area, Color color) const {
  area.for_each([&](WorldPos p) { put(p, in_oval(area, p) ? color : kClear); });
}

void Canvas::ring(Rect area, Color color, int thickness) const {
  const Rect hole = area.grown(-thickness);
  area.for_each([&](WorldPos p) { put(p, in_oval(area, p) && !in_oval(hole, p) ? color : kClear); });
}

void Canvas::line(WorldPos from, WorldPos to, Color color) const {
  const Offset d = to - from;
  const int steps = std::max(1, chebyshev(d));
  const auto part = [&](int length, int k) {
    return (2 * length * k + crewpilot::sign(length) * steps) / (2 * steps);
  };
  for (int k = 0; k <= steps; ++k) put(from + Offset{part(d.x, k), part(d.y, k)}, color);
}

void Canvas::stamp(WorldPos corner, const Image& image) const {
  paint({corner.x, corner.y, image.width, image.height}, [&](Offset d) { return image.at({d.x, d.y}); });
}

void Canvas::text(WorldPos top, std::string_view words, Color color, int scale) const {
  const Font& font = map_->art.font;
  int x = top.x - font.width(words) * scale / 2;
  for (const char c : words) {
    for (const std::uint8_t column : font.glyph(c)) {
      paint({x, top.y, scale, Font::kHeight * scale},
            [&](Offset d) { return (column >> (d.y / scale) & 1) != 0 ? color : kClear; });
      x += scale;
    }
    x += scale;
  }
}

void Canvas::block(Rect area, int height, Color top, Color front) const {
  area.for_each([&](WorldPos p) { put(p, in_octagon(area, 1, p) ? kBlack : kClear); });
  fill(area.grown(-1), top);
  fill({area.x + 1, area.bottom() - 1 - height, area.w - 2, height}, front);
}

void Canvas::drum(Rect area, int height, Color top, Color front) const {
  const auto slice = [&](int drop) { return Rect{area.x, area.y + drop, area.w, area.h - height}; };
  for (int drop = 0; drop <= height; ++drop) oval(slice(drop), kBlack);
  for (int drop = 1; drop <= height; ++drop) oval(slice(drop).grown(-1), front);
  oval(slice(0).grown(-1), top);
}

}  // namespace crewpilot::builtin
