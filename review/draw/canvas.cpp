#include "review/draw/canvas.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

namespace crewpilot::review {
namespace {

constexpr int kShift = 4, kUnit = 1 << kShift;  // OpenCV takes fixed-point coordinates.

// How much of each pixel of a small area a shape covers. OpenCV's own anti-aliasing has no opacity and no
// fractional widths, so shapes are drawn four times as large and then averaged down.
class CoverageMask {
 public:
  explicit CoverageMask(Area area) : area_(area), mask_(cv::Mat1b::zeros(area.h * kZoom, area.w * kZoom)) {}

  void disc(cv::Point2d center, double radius, int value = 255) {
    if (radius <= kSpill) return;
    cv::circle(mask_, fixed(center), cvRound((radius - kSpill) * kZoom * kUnit), value, cv::FILLED,
               cv::LINE_8, kShift);
  }
  // A line with round ends.
  void line(cv::Point2d a, cv::Point2d b, double radius) {
    const cv::Point2d side =
        cv::Point2d(a.y - b.y, b.x - a.x) * ((radius - kSpill) / std::max(cv::norm(b - a), 1e-9));
    const std::array corners = {fixed(a + side), fixed(b + side), fixed(b - side), fixed(a - side)};
    cv::fillConvexPoly(mask_, corners.data(), 4, 255, cv::LINE_8, kShift);
    for (const cv::Point2d& end : {a, b}) disc(end, radius);
  }
  // Blends the shape into the canvas. The pixels past the middle of the area move outward by `stretch`.
  void apply(Canvas& canvas, Paint paint, Offset stretch = {}) const {
    cv::Mat1b half;
    cv::Mat1b coverage;
    // Halving twice is much faster than shrinking by four.
    cv::resize(mask_, half, mask_.size() / 2, 0, 0, cv::INTER_AREA);
    cv::resize(half, coverage, half.size() / 2, 0, 0, cv::INTER_AREA);
    Area{0, 0, area_.w, area_.h}.for_each([&](CanvasPos p) {
      if (coverage(p.y, p.x) == 0) return;
      const Offset moved{2 * p.x < area_.w ? 0 : stretch.x, 2 * p.y < area_.h ? 0 : stretch.y};
      canvas.put(area_.origin() + Offset{p.x, p.y} + moved,
                 {paint.color, paint.alpha * coverage(p.y, p.x) / 255});
    });
  }

 private:
  static constexpr int kZoom = 4;
  static constexpr double kSpill = 0.5 / kZoom;  // OpenCV also fills the samples that an edge touches.

  [[nodiscard]] cv::Point fixed(cv::Point2d p) const {
    return ((p - cv::Point2d(area_.x, area_.y)) * kZoom - cv::Point2d(0.5, 0.5)) * kUnit;
  }

  Area area_;
  cv::Mat1b mask_;
};

// The pixels within `reach` of the box that has corners `a` and `b`. A damaged log can give any position.
Area pixels_near(SubpixelPos a, SubpixelPos b, double reach) {
  const auto whole = [](double v) { return static_cast<int>(std::clamp(v, -1.0, 1e5)); };
  const int left = whole(std::min(a.x, b.x) - reach);
  const int top = whole(std::min(a.y, b.y) - reach);
  return {left, top, whole(std::max(a.x, b.x) + reach + 1) - left,
          whole(std::max(a.y, b.y) + reach + 1) - top};
}

// It shares the pixels.
cv::Mat region_of(std::vector<Rgb>& pixels, Area bounds, Area area) {
  return cv::Mat(bounds.h, bounds.w, CV_8UC3, pixels.data())({area.x, area.y, area.w, area.h});
}

cv::Scalar scalar_of(Rgb color) { return cv::Vec3d(color.r, color.g, color.b); }

}  // namespace

Canvas::Canvas(int width, int height, Rgb color)
    : bounds_{0, 0, width, height}, clip_(bounds_), pixels_(std::size_t{1} * width * height, color) {}

Canvas::Canvas(const Presentation& game, Message message) : Canvas(game.screen.x, game.screen.y) {
  if (game.draw != nullptr) game.draw(message, pixels_);
}

void Canvas::put(CanvasPos p, Paint paint) {
  if (paint.alpha <= 0 || !clip_.contains(p)) return;
  Rgb& pixel = pixels_[p.y * bounds_.w + p.x];
  const auto part = static_cast<int>(paint.alpha * 256);
  const auto mix = [&](int under, int over) {
    return static_cast<std::uint8_t>(under + (over - under) * part / 256);
  };
  pixel = {mix(pixel.r, paint.color.r), mix(pixel.g, paint.color.g), mix(pixel.b, paint.color.b)};
}

void Canvas::fill(Area area, Paint paint, int corner_radius) {
  if (const int r = std::min({corner_radius, area.w / 2, area.h / 2}); r > 0) {
    CoverageMask corners({area.x, area.y, 2 * r, 2 * r});
    corners.disc(cv::Point2d(area.x + r, area.y + r), r);
    corners.apply(*this, paint, {area.w - 2 * r, area.h - 2 * r});
    for (const int y : {area.y, area.bottom() - r}) fill({area.x + r, y, area.w - 2 * r, r}, paint);
    area = {area.x, area.y + r, area.w, area.h - 2 * r};
  }
  area = area.intersection(clip_);
  if (area.empty()) return;
  const cv::Mat target = region_of(pixels_, bounds_, area);
  cv::Mat solid = paint.alpha >= 1 ? target : cv::Mat(target.size(), CV_8UC3);
  cv::rectangle(solid, {0, 0, area.w, area.h}, scalar_of(paint.color), cv::FILLED);
  if (paint.alpha < 1) cv::addWeighted(target, 1 - paint.alpha, solid, paint.alpha, 0, target);
}

void Canvas::outline(Area area, Paint paint) {
  for (const int y : {area.y, area.bottom() - 1}) fill({area.x, y, area.w, 1}, paint);
  for (const int x : {area.x, area.right() - 1}) fill({x, area.y + 1, 1, area.h - 2}, paint);
}

// It goes tile by tile, because one mask around a long diagonal would be large and nearly empty.
void Canvas::line(SubpixelPos from, SubpixelPos to, double width, Paint paint) {
  constexpr int kTile = 24;
  const cv::Point2d start(from.x, from.y);
  const cv::Point2d span = cv::Point2d(to.x, to.y) - start;
  const double length = std::max(cv::norm(span), 1e-9);
  const auto point_at = [&](double distance) {
    return start + span * std::clamp(distance / length, 0.0, 1.0);
  };
  const double reach = 0.71 * kTile + width;  // From a tile's middle, past its corners.
  const Area box = clip_.intersection(pixels_near(from, to, width / 2));
  for (int y = box.y; y < box.bottom(); y += kTile) {
    for (int x = box.x; x < box.right(); x += kTile) {
      const cv::Point2d middle(x + kTile / 2.0, y + kTile / 2.0);
      const double along = (middle - start).dot(span) / length;
      if (cv::norm(point_at(along) - middle) > reach) continue;
      CoverageMask mask(box.intersection({x, y, kTile, kTile}));
      mask.line(point_at(along - reach), point_at(along + reach), width / 2);
      mask.apply(*this, paint);
    }
  }
}

void Canvas::hairline(SubpixelPos from, SubpixelPos to, Paint paint) {
  const Area box = clip_.intersection(pixels_near(from, to, 3));
  if (box.empty()) return;
  const auto fixed = [&](SubpixelPos p) { return cv::Point2d(p.x - box.x - 0.5, p.y - box.y - 0.5) * kUnit; };
  const cv::Mat target = region_of(pixels_, bounds_, box);
  cv::Mat drawn = target.clone();
  cv::line(drawn, fixed(from), fixed(to), scalar_of(paint.color), 1, cv::LINE_AA, kShift);
  cv::addWeighted(target, 1 - paint.alpha, drawn, paint.alpha, 0, target);
}

void Canvas::dashes(SubpixelPos from, SubpixelPos to, double width, Paint paint) {
  constexpr double kPeriod = 8;
  const int count =
      static_cast<int>(std::clamp(std::hypot(to.x - from.x, to.y - from.y) / kPeriod, 1.0, 1000.0));
  const auto along = [&](double dash) {
    return SubpixelPos{std::lerp(from.x, to.x, dash / count), std::lerp(from.y, to.y, dash / count)};
  };
  for (int dash = 0; dash < count; ++dash) line(along(dash), along(dash + 0.45), width, paint);
}

void Canvas::ring(SubpixelPos center, double radius, double width, Paint paint) {
  const Area box = clip_.intersection(pixels_near(center, center, radius + width / 2));
  if (box.empty()) return;
  CoverageMask mask(box);
  mask.disc({center.x, center.y}, radius + width / 2);
  mask.disc({center.x, center.y}, radius - width / 2, 0);
  mask.apply(*this, paint);
}

void Canvas::cross(SubpixelPos center, double radius, double width, Paint paint) {
  for (const double rise : {-radius, radius})
    line({center.x - radius, center.y - rise}, {center.x + radius, center.y + rise}, width, paint);
}

void Canvas::paste(const Canvas& other, Area area) {
  const Area shown = clip_.intersection(area);
  for (int y = shown.y; y < shown.bottom() && shown.w > 0; ++y) {
    const Rgb* from = &other.pixels_[(y - area.y) * other.bounds_.h / area.h * other.bounds_.w];
    Rgb* to = &pixels_[y * bounds_.w + shown.x];
    if (area.w == other.bounds_.w) {
      std::copy_n(from + shown.x - area.x, shown.w, to);
    } else {
      for (int x = 0; x < shown.w; ++x) to[x] = from[(x + shown.x - area.x) * other.bounds_.w / area.w];
    }
  }
}

int Canvas::text(CanvasPos left, std::string_view text, TextStyle font, int max_width) {
  const Typeface::Line line = typeface_.layout(text, font.size, font.bold, max_width);
  const CanvasPos origin = left + Offset{0, (font.size * 3 + 4) / 8};  // Capitals are centred on `left`.
  for (const auto& [x, glyph] : line.glyphs) {
    for (int i = 0; i < std::ssize(glyph->coverage); ++i) {
      put(origin + glyph->corner + Offset{x + i % glyph->width, i / glyph->width},
          {font.color, glyph->coverage[i] / 255.0});
    }
  }
  return line.width;
}

void Canvas::text_right(CanvasPos right, std::string_view text, TextStyle font) {
  this->text(right - Offset{width_of(text, font), 0}, text, font);
}

void Canvas::text_centered(CanvasPos center, std::string_view text, TextStyle font) {
  this->text(center - Offset{width_of(text, font) / 2, 0}, text, font);
}

int Canvas::width_of(std::string_view text, TextStyle font) {
  return typeface_.layout(text, font.size, font.bold, 1 << 16).width;
}

std::vector<std::string> Canvas::wrapped(std::string_view text, TextStyle font, int width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (lines.empty() || width_of(lines.back() + ' ' + std::string(word), font) > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(1, ' ').append(word);
    }
  }
  return lines;
}

}  // namespace crewpilot::review
