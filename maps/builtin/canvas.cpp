#include "maps/builtin/canvas.h"

#include <opencv2/imgproc.hpp>

namespace crewpilot::builtin {

Image distance_from(const Bitmap& seeds) {
  cv::Mat1b others(seeds.height(), seeds.width());
  seeds.bounds().for_each([&](WorldPos p) { others(p.y, p.x) = seeds.at(p) ? 0 : 1; });
  cv::Mat1f exact;
  cv::distanceTransform(others, exact, cv::DIST_C, cv::DIST_MASK_3);
  Image distance(seeds.width(), seeds.height(), 0);
  exact.convertTo(cv::Mat1b(distance.height, distance.width, distance.pixels.data()), CV_8U);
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
  cv::LineIterator line(cv::Point(from.x, from.y), cv::Point(to.x, to.y));
  for (int left = line.count; left > 0; --left, ++line) put({line.pos().x, line.pos().y}, color);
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
