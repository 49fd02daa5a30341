#include "maps/grid.h"

namespace crewpilot {

Result<void> check_world_size(Rect world) {
  if (world.empty() || world.w > kMaxWorldSize || world.h > kMaxWorldSize) {
    return bad_input("a world of {}x{} pixels is not possible; each side must be from 1 to {}", world.w,
                     world.h, kMaxWorldSize);
  }
  return {};
}

Result<Grid> Grid::covering(Rect world) {
  if (const auto size = check_world_size(world); !size) return error_of(size);
  Grid grid;
  grid.bounds_ = cells_of(world);
  grid.cells_.resize(std::size_t{1} * grid.bounds_.w * grid.bounds_.h, Occupancy::kUnknown);
  return grid;
}

Result<Grid> Grid::from_floor(const Bitmap& floor) {
  Result<Grid> grid = covering(floor.bounds());
  if (!grid) return grid;
  grid->bounds().for_each([&](Cell c) {
    const bool free = pixels_of(c).all_of([&](WorldPos p) { return floor.at(p); });
    grid->set(c, free ? Occupancy::kFree : Occupancy::kWall);
  });
  return grid;
}

}  // namespace crewpilot
