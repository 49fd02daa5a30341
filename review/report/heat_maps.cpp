#include "review/report/heat_maps.h"

#include <opencv2/imgproc.hpp>

#include "base/files.h"
#include "review/draw/theme.h"
#include "review/html.h"
#include "review/png.h"

namespace crewpilot::review {
namespace {

Rgb mixed(Rgb from, Rgb to, double share) {
  const auto mix = [&](std::uint8_t Rgb::*part) {
    return static_cast<std::uint8_t>(std::lerp(from.*part, to.*part, share));
  };
  return {mix(&Rgb::r), mix(&Rgb::g), mix(&Rgb::b)};
}

Rgb heat_color(double heat) {
  constexpr std::array<Rgb, 5> kRamp = {
      {{0, 0, 0}, {110, 25, 170}, {230, 50, 90}, {255, 150, 20}, {255, 250, 170}}};
  const double place = heat * (kRamp.size() - 1);
  const auto stop = std::min(static_cast<std::size_t>(place), kRamp.size() - 2);
  return mixed(kRamp[stop], kRamp[stop + 1], place - static_cast<double>(stop));
}

// A damaged line's grid could be of any size.
Rect extent_of(const MapSource& map, selfplay::HeatGrid grid) {
  return {0, 0, std::min(grid.columns * grid.cell, 2 * map.bounds().w),
          std::min(grid.rows * grid.cell, 2 * map.bounds().h)};
}

Rgb ground_color(const MapSource& map, WorldPos p) {
  constexpr Rgb kPlanFloor{52, 64, 90};
  if (!map.bounds().contains(p)) return theme::kCard;
  if (map.lacks_picture()) {
    if (map.walk.at(p)) return kPlanFloor;
    const auto is_floor = [&](Offset step) { return map.walk.at(p + step); };
    return std::ranges::any_of(std::array<Offset, 4>{{{2, 0}, {-2, 0}, {0, 2}, {0, -2}}}, is_floor)
               ? theme::kDim
               : theme::kCard;
  }
  const Rgb color = kPalette[map.color_at(p)];
  const auto light = static_cast<std::uint8_t>((color.r + color.g + color.b) / 3);
  const Rgb faded = mixed(color, {light, light, light}, 0.5);
  return map.walk.at(p) ? mixed(kPlanFloor, faded, 0.35) : mixed(theme::kCard, faded, 0.3);
}

}  // namespace

std::string ground_png(const MapSource& map, selfplay::HeatGrid grid) {
  const Rect whole = extent_of(map, grid);
  std::vector<Rgb> pixels;
  whole.for_each([&](WorldPos p) { pixels.push_back(ground_color(map, p)); });
  return encode_png(whole.w, pixels);
}

std::string room_names_svg(const MapSource& map, selfplay::HeatGrid grid) {
  constexpr int kLinesAcross = 48;
  constexpr std::size_t kLongestName = 24;
  const Rect whole = extent_of(map, grid);
  const int size = std::max(1, whole.w / kLinesAcross);
  std::vector<Place> rooms = map.rooms;
  std::ranges::stable_sort(rooms, std::greater(), [](const Place& room) { return room.area.area(); });
  std::string svg =
      fmt::format(R"(<svg viewBox="0 0 {} {}" font-size="{}" stroke-width="{:.1f}" aria-hidden="true">)",
                  whole.w, whole.h, size, size / 4.0);
  std::vector<Rect> taken;
  for (const Place& room : rooms) {
    const std::string name = printable(room.name, kLongestName);
    const int width = static_cast<int>(name.size()) * size * 3 / 5;
    const Rect box{std::max(0, std::min(room.area.center().x - width / 2, whole.w - width)),
                   std::max(0, room.area.y - size / 2), width, size * 5 / 4};
    if (std::ranges::any_of(taken, [&](Rect other) { return !other.intersection(box).empty(); })) continue;
    taken.push_back(box);
    svg += fmt::format(R"(<text x="{}" y="{}">{}</text>)", box.center().x, box.y + size, escaped(name));
  }
  return svg + "</svg>";
}

std::string heat_png(std::span<const selfplay::HotSquare> squares, selfplay::HeatGrid grid, bool glows) {
  constexpr double kGlowSquares = 1;
  cv::Mat1f counts(grid.rows, grid.columns, 0.0F);
  for (const auto [square, count] : squares)
    counts(square / grid.columns, square % grid.columns) = static_cast<float>(count);
  if (glows) cv::GaussianBlur(counts, counts, {}, kGlowSquares, kGlowSquares, cv::BORDER_CONSTANT);
  double most = 0;
  cv::minMaxLoc(counts, nullptr, &most);
  std::vector<Rgb> pixels;
  for (const float count : counts) pixels.push_back(heat_color(count > 0 ? std::sqrt(count / most) : 0));
  return encode_png(grid.columns, pixels);
}

}  // namespace crewpilot::review
