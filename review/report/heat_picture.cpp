// The two pictures of a heat map, as PNG files. The heat is laid over the ground by adding their light.
#include "review/report/plots.h"

#include <cmath>

#include "review/png.h"

namespace crewpilot::review {
namespace {

constexpr std::array<Rgb, 4> kRamp = {{{90, 20, 150}, {215, 50, 90}, {255, 150, 20}, {255, 250, 170}}};

Rgb shade(double heat) {
  const double place = heat * (kRamp.size() - 1);
  const auto stop = std::min(static_cast<std::size_t>(place), kRamp.size() - 2);
  const auto mix = [&](std::uint8_t Rgb::*part) {
    return static_cast<std::uint8_t>(
        std::lerp(kRamp[stop].*part, kRamp[stop + 1].*part, place - static_cast<double>(stop)));
  };
  return {mix(&Rgb::r), mix(&Rgb::g), mix(&Rgb::b)};
}

}  // namespace

std::string ground_png(const Map& map, selfplay::HeatGrid grid) {
  const Rect bounds = map.source.bounds();
  // A damaged line's grid could be of any size.
  const Rect whole = {0, 0, std::min(grid.columns * grid.cell, 2 * bounds.w),
                      std::min(grid.rows * grid.cell, 2 * bounds.h)};
  std::vector<Rgb> pixels;
  whole.for_each([&](WorldPos p) {
    const Rgb color = bounds.contains(p) ? kPalette[map.source.color_at(p)] : Rgb{};
    const int light = (color.r + color.g + color.b) / 3;
    const auto grey = static_cast<std::uint8_t>(light / 8 + (map.floor.at(p) ? 40 : 0));
    pixels.push_back({grey, grey, grey});
  });
  return encode_png(whole.w, pixels);
}

std::string heat_png(std::span<const selfplay::HotSquare> squares, std::uint32_t most,
                     selfplay::HeatGrid grid) {
  std::vector<Rgb> pixels(grid.columns * grid.rows);
  for (const auto [square, count] : squares)
    pixels[square] = shade(std::sqrt(static_cast<double>(count) / most));
  return encode_png(grid.columns, pixels);
}

}  // namespace crewpilot::review
