#include "maps/packs/pack_sections.h"

#include "base/bad_data.h"
#include "base/bytes.h"

namespace crewpilot {
namespace {

constexpr std::size_t kMaxEdges = 4000;  // Of one waypoint.

int below(std::size_t value, std::size_t limit) {
  if (value >= limit) throw BadData("it holds a value that is out of range");
  return static_cast<int>(value);
}

template <class AnyArt>
auto sprites_of(AnyArt& art) {
  return std::array{&art.player, &art.body, &art.ghost, &art.kill_icon, &art.task_icon, &art.ghost_icon};
}

}  // namespace

std::string encode_layers(const MapSource& source) {
  ByteWriter out;
  out.u16(source.bounds().w);
  out.u16(source.bounds().h);
  if (source.lacks_picture()) out.u8(source.has_walls() ? 1 : 0);
  source.bounds().for_each([&](WorldPos p) {
    const Color color = source.lacks_picture() ? 0 : source.picture.at(p);
    out.u8(color | (source.walk.at(p) ? kWalkBit : 0) | (source.walls.at(p) ? kWallBit : 0));
  });
  return out.bytes();
}

void decode_layers(std::string_view bytes, bool has_picture, MapSource& source) {
  ByteReader in(bytes);
  const int width = in.u16();
  const int height = in.u16();
  if (const auto size = check_world_size({0, 0, width, height}); !size)
    throw BadData("{}", size.error().message);
  const bool has_walls = has_picture || in.u8() != 0;
  const std::string_view pixels = in.take(std::size_t{1} * width * height);
  const auto byte = [&](WorldPos p) { return static_cast<unsigned>(pixels[p.y * width + p.x]); };
  if (has_picture) source.picture = Image(width, height, 0);
  source.picture.bounds().for_each([&](WorldPos p) { source.picture.at(p) = byte(p) % kColorCount; });
  source.walk = Bitmap::from(width, height, [&](WorldPos p) { return (byte(p) & kWalkBit) != 0; });
  if (has_walls)
    source.walls = Bitmap::from(width, height, [&](WorldPos p) { return (byte(p) & kWallBit) != 0; });
}

std::string encode_art(const Art& art) {
  ByteWriter out;
  for (const Sprite* sprite : sprites_of(art)) {
    for (const Color pixel : sprite->pixels) out.u8(pixel);
  }
  for (const Font::Glyph& glyph : art.font.glyphs) {
    out.u8(glyph.size());
    for (const std::uint8_t column : glyph) out.u8(column);
  }
  for (const Color pixel : art.backdrop.pixels) out.u8(pixel);
  return out.bytes();
}

Art decode_art(std::string_view bytes) {
  ByteReader in(bytes);
  Art art;
  for (Sprite* sprite : sprites_of(art)) {
    for (Color& pixel : sprite->pixels) {
      pixel = in.u8();
      if (pixel != kClear) below(pixel, kColorCount);
    }
  }
  for (Font::Glyph& glyph : art.font.glyphs) {
    glyph.resize(below(in.u8() - std::size_t{1}, Font::kMaxWidth) + 1);
    for (std::uint8_t& column : glyph) column = in.u8();
  }
  for (Color& pixel : art.backdrop.pixels) pixel = static_cast<Color>(below(in.u8(), kColorCount));
  return art;
}

std::string encode_ground(const Map& map) {
  ByteWriter out;
  map.source.bounds().for_each([&](WorldPos p) { out.u8(map.floor.at(p) ? 1 : 0); });
  map.grid.bounds().for_each([&](Cell c) { out.u8(static_cast<std::size_t>(map.grid.at(c))); });
  return out.bytes();
}

void decode_ground(std::string_view bytes, Map& map) {
  ByteReader in(bytes);
  const Rect bounds = map.source.bounds();
  map.floor = Bitmap::from(bounds.w, bounds.h, [&](WorldPos) { return in.u8() != 0; });
  map.grid = Grid::covering(bounds).value();
  map.grid.bounds().for_each([&](Cell c) { map.grid.set(c, static_cast<Occupancy>(below(in.u8(), 3))); });
}

std::string encode_waypoints(const Map& map) {
  ByteWriter out;
  out.u32(map.graph.size());
  for (int node = 0; node < map.graph.size(); ++node) {
    out.u16(map.graph.point(node).x);
    out.u16(map.graph.point(node).y);
  }
  for (int node = 0; node < map.graph.size(); ++node) {
    out.u32(map.graph.edges(node).size());
    for (const WaypointGraph::Edge edge : map.graph.edges(node)) {
      out.u32(edge.to);
      out.u8(edge.jump ? 1 : 0);
    }
  }
  for (const Approach& approach : map.approaches) {
    out.u32(approach.node);
    for (const std::uint16_t distance : approach.distances) out.u16(distance);
  }
  return out.bytes();
}

void decode_waypoints(std::string_view bytes, Map& map) {
  ByteReader in(bytes);
  const Rect bounds = map.source.bounds();
  const int nodes = below(in.u32(), WaypointGraph::kMaxNodes + 1);
  for (int node = 0; node < nodes; ++node) {
    if (map.graph.add({below(in.u16(), bounds.w), below(in.u16(), bounds.h)}) != node) {
      throw BadData("it lists a waypoint twice");
    }
  }
  for (int node = 0; node < nodes; ++node) {
    for (int left = below(in.u32(), kMaxEdges + 1); left > 0; --left) {
      map.graph.add_edge(node, {below(in.u32(), nodes), in.u8() != 0});
    }
  }
  map.approaches.resize(map.source.stations.size());
  for (Approach& approach : map.approaches) {
    approach.node = below(in.u32(), nodes);
    approach.distances.resize(nodes);
    for (std::uint16_t& distance : approach.distances) distance = in.u16();
  }
}

}  // namespace crewpilot
