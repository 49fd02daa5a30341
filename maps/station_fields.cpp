#include "maps/station_fields.h"

#include <bit>

namespace crewpilot {
namespace {

constexpr std::size_t kMostBytes = std::size_t{64} << 20;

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
  Bitmap unreached = floor_;
  std::vector<WorldPos> front;
  std::vector<WorldPos> next;
  int distance = 0;
  const auto reach = [&](WorldPos p) {
    unreached.set(p, false);
    next.push_back(p);
    Field::Tile& tile = field.tiles_[tile_at(p)];
    tile.least = std::min(tile.least, distance);
    tile.above_least[(p.y & 7) * 8 + (p.x & 7)] =
        static_cast<std::uint8_t>(std::min(distance - tile.least, Field::kNone));
  };
  station.for_each([&](WorldPos p) {
    if (unreached.at(p)) reach(p);
  });
  for (++distance; !next.empty(); ++distance) {
    std::swap(front, next);
    next.clear();
    for (const WorldPos p : front) {
      for (int y = p.y - 1; y <= p.y + 1; ++y) {
        for (auto open = unreached.run({p.x - 1, y}) & 7; open != 0; open &= open - 1)
          reach({p.x - 1 + std::countr_zero(open), y});
      }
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
