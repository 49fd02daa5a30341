// The exact walking distance from every floor pixel to every station.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "maps/map_source.h"

namespace crewpilot {

// Distances count steps to any of the eight neighbours, which is time at top speed. Only the 8x8 tiles that
// hold floor are stored, at a byte a pixel: 7 MB for the Skeld. A station's field is made when it is first
// asked for.
class StationFields {
 public:
  static constexpr int kFar = 1 << 20;  // Off the floor, or cut off from the station.

  class Field {
   public:
    [[nodiscard]] int at(WorldPos p) const {
      const int tile = owner_->tile_at(p);
      const int above = tile < 0 ? kNone : tiles_[tile].above_least[(p.y & 7) * 8 + (p.x & 7)];
      return above == kNone ? kFar : tiles_[tile].least + above;
    }

   private:
    friend StationFields;
    static constexpr int kNone = 255;
    struct Tile {
      int least = kFar;
      std::array<std::uint8_t, 64> above_least{};
    };

    const StationFields* owner_ = nullptr;
    std::vector<Tile> tiles_;
    std::once_flag made_;
  };

  // Null for a map so large that the fields would take too much memory.
  static std::shared_ptr<const StationFields> of(const Bitmap& floor, const std::vector<Place>& stations);
  StationFields(Bitmap floor, const std::vector<Place>& stations);
  StationFields(const StationFields&) = delete;
  StationFields& operator=(const StationFields&) = delete;

  // Any thread may call these.
  [[nodiscard]] const Field& to(int station) const;
  // A lower bound on the walk between two floor pixels. It is usually close.
  [[nodiscard]] int at_least(WorldPos a, WorldPos b) const;

 private:
  [[nodiscard]] int tile_at(WorldPos p) const {
    return floor_.bounds().contains(p) ? tile_numbers_[(p.y >> 3) * columns_ + (p.x >> 3)] : -1;
  }
  void fill(Field& field, Rect station) const;

  Bitmap floor_;
  std::vector<Rect> stations_;
  int columns_ = 0;
  int tile_count_ = 0;
  std::vector<int> tile_numbers_;  // -1 for a tile with no floor.
  mutable std::vector<Field> fields_;
};

}  // namespace crewpilot
