#include "maps/charts/atlas.h"

#include "base/bad_data.h"
#include "base/bytes.h"

namespace crewpilot {
namespace {

// So that a pack's section, at three bytes a pixel, stays within its limit.
constexpr std::int64_t kMostPixels = 32 << 20;

// A chart is stored with its top left corner as the origin.
void encode_chart(const Chart& chart, ByteWriter& out) {
  const Rect bounds = chart.bounds();
  const auto put = [&](WorldPos p) {
    out.u16(bounds.clamp(p).x - bounds.x);
    out.u16(bounds.clamp(p).y - bounds.y);
  };
  out.u16(bounds.w);
  out.u16(bounds.h);
  out.u8(chart.home ? 1 : 0);
  put(chart.home.value_or(bounds.origin()));
  out.u16(chart.stations.size());
  for (const ChartedStation station : chart.stations) {
    put({station.middle, station.least_top});
    out.u8(station.most_top - station.least_top);
  }
  const std::size_t area = bounds.area();
  std::string planes(3 * area, '\0');
  const Spot* spots = chart.spot(bounds.origin());
  for (std::size_t i = 0; i < area; ++i) {
    planes[i] = static_cast<char>(spots[i].looks);
    planes[area + i] = static_cast<char>(spots[i].clarity + Spot::kMostClarity);
    planes[2 * area + i] = static_cast<char>(spots[i].footing);
  }
  out.put(planes);
}

void require(bool is_in_range) {
  if (!is_in_range) throw BadData("its chart holds a value that is out of range");
}

Chart decode_chart(ByteReader& in) {
  const Rect bounds{0, 0, in.u16(), in.u16()};
  const auto take = [&] {
    const WorldPos p{in.u16(), in.u16()};
    require(bounds.contains(p));
    return p;
  };
  Chart chart;
  const bool has_home = in.u8() != 0;
  if (const WorldPos home = take(); has_home) chart.home = home;
  const int stations = in.u16();
  require(stations <= Chart::kMostStations);
  for (int i = 0; i < stations; ++i) {
    const WorldPos top = take();
    const int doubt = in.u8();
    require(doubt <= 2);
    chart.stations.push_back({top.x, top.y, top.y + doubt});
  }
  const std::size_t area = std::size_t{1} * bounds.w * bounds.h;
  const std::string_view planes = in.take(3 * area);
  require(chart.cover(bounds));
  Spot* spots = chart.spot({});
  for (std::size_t i = 0; i < area; ++i) {
    const auto byte = [&](int plane) { return static_cast<std::uint8_t>(planes[plane * area + i]); };
    const Spot spot{byte(0), static_cast<std::int8_t>(byte(1) - Spot::kMostClarity), Footing{byte(2)}};
    require(byte(1) <= 2 * Spot::kMostClarity && spot.footing <= Footing::kWalked &&
            (!spot.has_two_looks() || spot.dark() == kShadowOf[spot.bright()]));
    spots[i] = spot;
  }
  return chart;
}

}  // namespace

void trim(Atlas& atlas) {
  const auto is_too_large = [&] {
    std::int64_t pixels = 0;
    for (const Chart& chart : atlas) pixels += chart.bounds().area();
    return std::ssize(atlas) > kMostCharts || pixels > kMostPixels;
  };
  while (atlas.size() > 1 && is_too_large())
    atlas.erase(std::ranges::min_element(atlas.begin() + 1, atlas.end(), {}, &Chart::seen_pixels));
}

std::string encode_atlas(const Atlas& atlas) {
  ByteWriter out;
  for (const Chart& chart : atlas) {
    if (!chart.bounds().empty()) encode_chart(chart, out);
  }
  return out.bytes();
}

Atlas decode_atlas(std::string_view bytes) {
  Atlas atlas;
  for (ByteReader in(bytes); in.left() > 0;) {
    require(std::ssize(atlas) < kMostCharts);
    atlas.push_back(decode_chart(in));
  }
  return atlas;
}

Map charted(const Art& art, std::string charts) {
  Map map = art_only(art);
  if (!charts.empty()) map.source.name = "learned";
  map.source.charts = std::move(charts);
  return map;
}

}  // namespace crewpilot
