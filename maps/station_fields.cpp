#include "maps/station_fields.h"

#include <utility>

namespace crewpilot {
namespace {

constexpr std::size_t kMostBytes = std::size_t{64} << 20;

// Floods a floor one step at a time, a tile of 8x8 pixels to a word.
class Flood {
 public:
  struct Edge {
    int tile = 0;
    std::uint64_t pixels = 0;  // Bit 8 y + x.
  };

  Flood(const Bitmap& floor, Rect from)
      : stride_(floor.width() / 8 + 3),
        unreached_(std::size_t{1} * stride_ * (floor.height() / 8 + 3)),
        reached_(unreached_.size()) {
    for (int y = 0; y < floor.height(); ++y) {
      for (int x = 0; x < floor.width(); x += 8)
        unreached_[tile_of({x, y})] |= (floor.run_inside({x, y}) & 255) << 8 * (y & 7);
    }
    from.intersection(floor.bounds()).for_each([&](WorldPos p) {
      reach(tile_of(p), std::uint64_t{1} << ((p.y & 7) * 8 + (p.x & 7)));
    });
  }

  // The pixels at the next distance, from 0. None when the floor is full.
  const std::vector<Edge>& advance() {
    for (const auto [tile, pixels] : edge_) {
      constexpr std::uint64_t kLeft = 0x0101010101010101U;
      constexpr std::uint64_t kRight = kLeft << 7;
      reach_column(tile, pixels | (pixels & ~kRight) << 1 | (pixels & ~kLeft) >> 1);
      reach_column(tile - 1, (pixels & kLeft) << 7);
      reach_column(tile + 1, (pixels & kRight) >> 7);
    }
    edge_.clear();
    for (const int tile : touched_) edge_.push_back({tile, std::exchange(reached_[tile], 0)});
    touched_.clear();
    return edge_;
  }

  [[nodiscard]] WorldPos corner_of(int tile) const {
    return {8 * (tile % stride_ - 1), 8 * (tile / stride_ - 1)};
  }

 private:
  [[nodiscard]] int tile_of(WorldPos p) const { return (p.y / 8 + 1) * stride_ + p.x / 8 + 1; }

  void reach(int tile, std::uint64_t pixels) {
    if ((pixels &= unreached_[tile]) == 0) return;
    unreached_[tile] ^= pixels;
    if (reached_[tile] == 0) touched_.push_back(tile);
    reached_[tile] |= pixels;
  }
  // Those pixels, and the ones above and below them.
  void reach_column(int tile, std::uint64_t pixels) {
    if (pixels == 0) return;
    reach(tile, pixels | pixels << 8 | pixels >> 8);
    reach(tile - stride_, pixels << 56);
    reach(tile + stride_, pixels >> 56);
  }

  int stride_;  // There is a border of empty tiles.
  std::vector<std::uint64_t> unreached_, reached_;
  std::vector<int> touched_;
  std::vector<Edge> edge_;
};

}  // namespace

std::shared_ptr<const StationFields> StationFields::of(const Bitmap& floor,
                                                       const std::vector<Place>& stations) {
  auto fields = std::make_shared<const StationFields>(floor, stations);
  return fields->tile_count_ * sizeof(Field::Tile) * stations.size() <= kMostBytes ? fields : nullptr;
}

StationFields::StationFields(Bitmap floor, const std::vector<Place>& stations)
    : floor_(std::move(floor)), columns_((floor_.width() + 7) / 8), fields_(stations.size()) {
  for (const Place& station : stations) stations_.push_back(station.area);
  Rect{0, 0, columns_, (floor_.height() + 7) / 8}.for_each([&](WorldPos tile) {
    std::uint64_t any = 0;
    for (int y = 0; y < 8; ++y) any |= floor_.run({8 * tile.x, 8 * tile.y + y}) & 255;
    tile_numbers_.push_back(any != 0 ? tile_count_++ : -1);
  });
}

// Breadth first, so the first distance that a tile gets is its least. A pixel too much further, behind a wall
// that parts the tile, is left without one.
void StationFields::fill(Field& field, Rect station) const {
  Field::Tile blank;
  blank.above_least.fill(Field::kNone);
  field.owner_ = this;
  field.tiles_.assign(tile_count_, blank);
  Flood flood(floor_, station);
  for (int distance = 0;; ++distance) {
    const std::vector<Flood::Edge>& edges = flood.advance();
    if (edges.empty()) return;
    for (const Flood::Edge edge : edges) {
      Field::Tile& tile = field.tiles_[tile_at(flood.corner_of(edge.tile))];
      tile.least = std::min(tile.least, distance);
      const auto above = static_cast<std::uint8_t>(std::min(distance - tile.least, Field::kNone));
      for (auto left = edge.pixels; left != 0; left &= left - 1)
        tile.above_least[std::countr_zero(left)] = above;
    }
  }
}

const StationFields::Field& StationFields::to(int station) const {
  Field& field = fields_[station];
  std::call_once(field.made_, [&] { fill(field, stations_[station]); });
  return field;
}

// The triangle inequality, with the stations as landmarks (Goldberg and Harrelson, 2005).
int StationFields::at_least(WorldPos a, WorldPos b) const {
  int least = chebyshev(a - b);
  for (int station = 0; station < std::ssize(stations_); ++station) {
    const Field& field = to(station);
    const int from_a = field.at(a);
    const int from_b = field.at(b);
    if (from_a != kFar && from_b != kFar) least = std::max(least, magnitude(from_a - from_b));
  }
  return least;
}

}  // namespace crewpilot
