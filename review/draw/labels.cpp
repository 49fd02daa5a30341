#include "review/draw/labels.h"

#include "review/draw/theme.h"

namespace crewpilot::review {

void Label::draw(Canvas& canvas) const {
  canvas.fill(box, {theme::kPage, 0.62}, 4);
  canvas.text_centered(box.center(), text, font);
}

bool Labels::add_beside(CanvasPos at, std::string_view text, TextStyle font) {
  constexpr int kClearance = 11;  // From the marker's middle to the label's edge.
  if (!bounds_.contains(at)) return false;
  const int across = (ruler_.width_of(text, font) + kPadding) / 2 + kClearance;
  const int along = kHeight / 2 + kClearance;
  std::vector<CanvasPos> centers;
  for (const Offset side : {Offset{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}})
    centers.push_back(at + Offset{side.x * across, side.y * along});
  return add(centers, text, font);
}

bool Labels::add_inside(Area room, std::string_view text, TextStyle font) {
  constexpr int kOverhang = 8, kLeastHeight = 36, kInset = 9;
  const Area shown = room.intersection(bounds_);
  if (shown.h < kLeastHeight || ruler_.width_of(text, font) > shown.w + kOverhang) return false;
  const CanvasPos middle = shown.center();
  const CanvasPos centers[] = {{middle.x, shown.y + kInset}, {middle.x, shown.bottom() - kInset}, middle};
  return add(centers, text, font);
}

bool Labels::add(std::span<const CanvasPos> centers, std::string_view text, TextStyle font) {
  const int width = ruler_.width_of(text, font) + kPadding;
  for (const bool minds_markers : {true, false}) {
    for (const CanvasPos center : centers) {
      const Area box{center.x - width / 2, center.y - kHeight / 2, width, kHeight};
      const auto overlaps = [&](Area other) { return !other.intersection(box).empty(); };
      if (box.intersection(bounds_) != box || std::ranges::any_of(placed_, overlaps, &Label::box)) continue;
      if (minds_markers && std::ranges::any_of(markers_, overlaps)) continue;
      placed_.push_back({box, std::string(text), font});
      return true;
    }
  }
  return false;
}

}  // namespace crewpilot::review
