// What the viewport and the minimap have shown of one room.
#pragma once

#include "perception/grid_fusion.h"
#include "perception/persephone/figures.h"

namespace crewpilot::persephone {

class RoomMapper {
 public:
  RoomMapper() = default;
  explicit RoomMapper(int room_size);

  [[nodiscard]] int room_size() const { return walls_.width(); }
  [[nodiscard]] const Bitmap& walls() const { return walls_; }
  // The obstacles that have been seen whole, with a corner clear of the others.
  [[nodiscard]] const std::vector<Rect>& obstacles() const { return obstacles_; }

  void look(const Scene& scene, WorldPos camera, std::span<const Sprite> sprites);

  [[nodiscard]] Occupancy at(WorldPos p) const {
    if (walls_.at(p)) return Occupancy::kWall;
    return floor_.at(p) ? Occupancy::kFree : Occupancy::kUnknown;
  }
  // Every obstacle that the minimap has ever plotted.
  [[nodiscard]] const Minimap& hints() const { return hints_; }

  // What look() has done since forget_changes().
  struct Changes {
    std::array<RowBits, kMaxRoomSize / kCellSize> cells{};  // By row.
    Rect view;                                              // Empty if it has not looked.
    bool hints = false;
  };
  [[nodiscard]] const Changes& changes() const { return changes_; }
  void forget_changes() { changes_ = {}; }

 private:
  void look_at_row(const Scene& scene, WorldPos camera, int y, RowBits covered);
  void settle_dots(const Scene& scene, WorldPos camera);
  void set(Bitmap& bitmap, WorldPos p);
  void find_obstacles();

  Bitmap walls_, floor_;
  std::vector<Rect> obstacles_;
  Minimap hints_;
  Changes changes_;
  bool walls_changed_ = false;
  bool awaits_floor_ = false;  // What lies beside a square of wall has yet to be seen.
};

}  // namespace crewpilot::persephone
