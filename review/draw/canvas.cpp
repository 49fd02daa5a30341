#include "review/draw/canvas.h"

#include <cmath>

namespace crewpilot::review {
namespace {

double length(double x, double y) { return std::sqrt(x * x + y * y); }

// How much of a pixel lies inside an edge, from how far inside its middle is.
double coverage(double depth) { return std::clamp(depth + 0.5, 0.0, 1.0); }

}  // namespace

Canvas::Canvas(int width, int height, Rgb color)
    : bounds_{0, 0, width, height}, clip_(bounds_), pixels_(std::size_t{1} * width * height, color) {}

void Canvas::put(CanvasPos p, Ink ink) {
  if (ink.alpha <= 0 || !clip_.contains(p)) return;
  Rgb& pixel = pixels_[p.y * bounds_.w + p.x];
  const auto part = static_cast<int>(ink.alpha * 256);
  const auto mix = [&](int under, int over) {
    return static_cast<std::uint8_t>(under + (over - under) * part / 256);
  };
  pixel = {mix(pixel.r, ink.color.r), mix(pixel.g, ink.color.g), mix(pixel.b, ink.color.b)};
}

Area Canvas::near(Spot a, Spot b, double reach) const {
  const auto whole = [](double v) { return static_cast<int>(std::clamp(v, -1.0, 1e5)); };
  const int left = whole(std::min(a.x, b.x) - reach - 1);
  const int top = whole(std::min(a.y, b.y) - reach - 1);
  return clip_.intersection(
      {left, top, whole(std::max(a.x, b.x) + reach + 2) - left, whole(std::max(a.y, b.y) + reach + 2) - top});
}

void Canvas::fill(Area area, Ink ink, int corner_radius) {
  const int radius = std::min({corner_radius, area.w / 2, area.h / 2});
  const Area shown = area.intersection(clip_);
  for (int y = shown.y; y < shown.bottom() && shown.w > 0; ++y) {
    const double dy = std::max({0.0, area.y + radius - y - 0.5, y + 0.5 - area.bottom() + radius});
    if (dy == 0 && ink.alpha >= 1) {
      std::fill_n(&pixels_[y * bounds_.w + shown.x], shown.w, ink.color);
      continue;
    }
    for (int x = shown.x; x < shown.right(); ++x) {
      const double dx = std::max({0.0, area.x + radius - x - 0.5, x + 0.5 - area.right() + radius});
      put({x, y}, {ink.color, ink.alpha * (dx > 0 && dy > 0 ? coverage(radius - length(dx, dy)) : 1)});
    }
  }
}

void Canvas::outline(Area area, Ink ink) {
  for (const int y : {area.y, area.bottom() - 1}) fill({area.x, y, area.w, 1}, ink);
  for (const int x : {area.x, area.right() - 1}) fill({x, area.y + 1, 1, area.h - 2}, ink);
}

void Canvas::line(Spot from, Spot to, double width, Ink ink) {
  const double dx = to.x - from.x;
  const double dy = to.y - from.y;
  const double squared = std::max(dx * dx + dy * dy, 1e-9);
  const double reach = width / 2 + 1;
  near(from, to, width / 2).for_each([&](CanvasPos p) {
    const double x = p.x + 0.5 - from.x;
    const double y = p.y + 0.5 - from.y;
    if (const double across = x * dy - y * dx; across * across > reach * reach * squared) return;
    const double along = std::clamp((x * dx + y * dy) / squared, 0.0, 1.0);
    put(p, {ink.color, ink.alpha * coverage(width / 2 - length(x - along * dx, y - along * dy))});
  });
}

void Canvas::dashes(Spot from, Spot to, double width, Ink ink) {
  constexpr double kPeriod = 8;
  const int count = static_cast<int>(std::clamp(length(to.x - from.x, to.y - from.y) / kPeriod, 1.0, 1000.0));
  const auto along = [&](double dash) {
    return Spot{std::lerp(from.x, to.x, dash / count), std::lerp(from.y, to.y, dash / count)};
  };
  for (int dash = 0; dash < count; ++dash) line(along(dash), along(dash + 0.45), width, ink);
}

void Canvas::ring(Spot center, double radius, double width, Ink ink) {
  near(center, center, radius + width).for_each([&](CanvasPos p) {
    const double off = std::abs(length(p.x + 0.5 - center.x, p.y + 0.5 - center.y) - radius);
    put(p, {ink.color, ink.alpha * coverage(width / 2 - off)});
  });
}

void Canvas::cross(Spot center, double radius, double width, Ink ink) {
  for (const double rise : {-radius, radius})
    line({center.x - radius, center.y - rise}, {center.x + radius, center.y + rise}, width, ink);
}

void Canvas::paste(const Canvas& other, CanvasPos corner) {
  const Area shown = clip_.intersection({corner.x, corner.y, other.bounds_.w, other.bounds_.h});
  for (int y = shown.y; y < shown.bottom() && shown.w > 0; ++y) {
    std::copy_n(&other.pixels_[(y - corner.y) * other.bounds_.w + shown.x - corner.x], shown.w,
                &pixels_[y * bounds_.w + shown.x]);
  }
}

void Canvas::paste(const Frame& frame, CanvasPos corner, int scale) {
  Picture picture;
  unpack(frame, picture);
  clip_.intersection({corner.x, corner.y, kScreenSize * scale, kScreenSize * scale})
      .for_each([&](CanvasPos p) {
        pixels_[p.y * bounds_.w + p.x] =
            kPalette[picture.at({(p.x - corner.x) / scale, (p.y - corner.y) / scale})];
      });
}

int Canvas::text(CanvasPos left, std::string_view text, Pen pen, int most) {
  const Typeface::Line line = typeface_.set(text, pen.size, pen.bold, most);
  const CanvasPos origin = left + Offset{0, (pen.size * 3 + 4) / 8};  // Capitals are centred on `left`.
  for (const auto& [x, glyph] : line.glyphs) {
    for (int i = 0; i < std::ssize(glyph->ink); ++i) {
      put(origin + glyph->corner + Offset{x + i % glyph->width, i / glyph->width},
          {pen.color, glyph->ink[i] / 255.0});
    }
  }
  return line.width;
}

void Canvas::text_before(CanvasPos right, std::string_view text, Pen pen) {
  this->text(right - Offset{width_of(text, pen), 0}, text, pen);
}

void Canvas::text_around(CanvasPos center, std::string_view text, Pen pen) {
  this->text(center - Offset{width_of(text, pen) / 2, 0}, text, pen);
}

int Canvas::width_of(std::string_view text, Pen pen) {
  return typeface_.set(text, pen.size, pen.bold, 1 << 16).width;
}

std::vector<std::string> Canvas::wrapped(std::string_view text, Pen pen, int width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (lines.empty() || width_of(lines.back() + ' ' + std::string(word), pen) > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(1, ' ').append(word);
    }
  }
  return lines;
}

}  // namespace crewpilot::review
