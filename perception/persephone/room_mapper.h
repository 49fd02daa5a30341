// What the viewport and the minimap have shown of one room, and its fusion into the occupancy grid.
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

  // Makes the next fusion write all that is known, for an empty overlay.
  void start_over();
  // Writes what is new since the last call, and the players of `view`.
  void fuse_into(Overlay& overlay, const WorldView& view, int tick);

 private:
  void look_at_row(const Scene& scene, WorldPos camera, int y, RowBits covered);
  void settle_dots(const Scene& scene, WorldPos camera);
  void set(Bitmap& bitmap, WorldPos p);
  void find_obstacles();
  [[nodiscard]] Occupancy at(WorldPos p) const;

  Bitmap walls_, floor_;
  std::vector<Rect> obstacles_;
  Minimap hints_, movers_;  // The first has every obstacle that was ever plotted.
  Rect in_view_;            // Empty unless there has been a look since the last fusion.
  bool walls_changed_ = false;
  bool awaits_floor_ = false;  // What lies beside a square of wall has yet to be seen.
  bool hints_changed_ = false;
  bool overlay_is_new_ = true;
  std::array<RowBits, kMaxRoomSize / kCellSize> unwritten_{};  // Cells, by row.
};

}  // namespace crewpilot::persephone
