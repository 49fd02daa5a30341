// The occupancy grid, and its fusion from a viewport and a minimap.
#include <gtest/gtest.h>

#include "perception/grid_fusion.h"
#include "tests/support/maps.h"
#include "tests/support/stage.h"

namespace crewpilot {
namespace {

Minimap one_dot(Minimap::Dot dot) { return {{0, 0, 8, 8}, 1, 1, {dot}}; }

TEST(Grid, ACellIsTwoPixelsASideAndKnowsWhenAndByWhatItWasSeen) {
  EXPECT_EQ(to_cell({5, 4}), (Cell{2, 2}));
  EXPECT_EQ(to_cell({-1, -2}), (Cell{-1, -1}));
  EXPECT_EQ(pixels_of(Cell{-1, 3}), (Rect{-2, 6, 2, 2}));
  EXPECT_EQ(cells_of({1, 0, 7, 7}), (CellRect{0, 0, 4, 4}));

  Overlay overlay;
  fuse_viewport(
      overlay, {-101, 5000, 3, 2}, [](WorldPos) { return Occupancy::kFree; }, 7);
  const CellRecord seen = overlay.at({-50, 2500});
  EXPECT_EQ(std::tuple(seen.state, seen.source, seen.tick),
            std::tuple(Occupancy::kFree, Evidence::kViewport, 7));
  EXPECT_EQ(overlay.at({-51, 2500}).state, Occupancy::kUnknown) << "only half of it was in view";
}

TEST(Grid, ACellThatIsPartWallIsWall) {
  const Map map = test::ground_of({"...#", "...."});
  EXPECT_EQ(map.grid.at({0, 0}), Occupancy::kFree);
  EXPECT_EQ(map.grid.at({1, 0}), Occupancy::kWall);

  Overlay overlay;
  fuse_viewport(
      overlay, map.floor.bounds(),
      [&](WorldPos p) { return map.floor.at(p) ? Occupancy::kFree : Occupancy::kWall; }, 0);
  EXPECT_EQ(overlay.at({0, 0}).state, Occupancy::kFree);
  EXPECT_EQ(overlay.at({1, 0}).state, Occupancy::kWall);
}

TEST(Grid, TheViewportBeatsTheMinimapForGoodAndMoversFade) {
  Overlay overlay;
  ASSERT_TRUE(fuse_minimap(overlay, one_dot(Minimap::Dot::kObstacle), 1));
  fuse_viewport(
      overlay, {0, 0, 4, 8}, [](WorldPos) { return Occupancy::kFree; }, 2);
  ASSERT_TRUE(fuse_minimap(overlay, one_dot(Minimap::Dot::kObstacle), 9000));
  EXPECT_EQ(overlay.at({0, 0}).state, Occupancy::kFree);
  EXPECT_EQ(overlay.at({3, 0}).state, Occupancy::kWall);
  EXPECT_TRUE(overlay.at({3, 0}).is_hint());

  ASSERT_TRUE(fuse_minimap(overlay, one_dot(Minimap::Dot::kMover), 9001));
  EXPECT_EQ(overlay.at({0, 0}).state, Occupancy::kFree);
  EXPECT_EQ(overlay.mover_presence({0, 0}, 9001), Overlay::kMoverFadeTicks);
  EXPECT_EQ(overlay.mover_presence({0, 0}, 9011), Overlay::kMoverFadeTicks - 10);
  EXPECT_EQ(overlay.mover_presence({0, 0}, 9999), 0);
}

TEST(Grid, RefusesAnImpossibleWorldSize) {
  for (const Rect world : {Rect{0, 0, 0, 100}, {0, 0, 100, -1}, {0, 0, 2'000'000'000, 100}}) {
    EXPECT_FALSE(Grid::covering(world));
    Overlay overlay;
    EXPECT_FALSE(fuse_minimap(overlay, {world, 1, 1, {Minimap::Dot::kObstacle}}, 0));
    EXPECT_TRUE(overlay.empty());
  }
  EXPECT_EQ(Grid::covering({-10, -10, 21, 20}).value().bounds(), (CellRect{-5, -5, 11, 10}));
}

}  // namespace
}  // namespace crewpilot
