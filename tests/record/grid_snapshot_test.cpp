#include "record/grid_snapshot.h"

#include <gtest/gtest.h>

#include "record/tick_json.h"

namespace crewpilot::record {
namespace {

TEST(GridSnapshot, KeepsWhatSetEachCellThroughALog) {
  Overlay overlay;
  CellRect{-2, 5, 12, 1}.for_each(
      [&](Cell c) { overlay.record(c, Occupancy::kFree, crewpilot::Evidence::kViewport, 0); });
  overlay.record({-2, 6}, Occupancy::kWall, crewpilot::Evidence::kMinimap, 0);
  overlay.record({-1, 6}, Occupancy::kWall, crewpilot::Evidence::kBump, 0);
  overlay.record({0, 6}, Occupancy::kFree, crewpilot::Evidence::kFootstep, 0);
  overlay.record({1, 6}, Occupancy::kWall, crewpilot::Evidence::kViewport, 0);
  Tick tick;
  tick.mind.grid = GridSnapshot::of(overlay);
  tick.mind.cast = {{"red circle", "hades", "badge"}};
  EXPECT_EQ(tick.mind.grid.cells, "12vMBfV8.");
  EXPECT_EQ(GridSnapshot::of(overlay, {-2, 5, 3, 2}).cells, "3v9lMBfL8.");

  std::string line;
  append_json(tick, line);
  Tick read;
  ASSERT_TRUE(parse_json(line, read));
  EXPECT_EQ(read.mind, tick.mind);
  const GridPicture cells(read.mind.grid);
  EXPECT_EQ(cells.at({9, 5}), (SnapshotCell{Source::kViewport, false}));
  EXPECT_EQ(cells.at({-1, 6}), (SnapshotCell{Source::kBump, true}));
  EXPECT_EQ(cells.at({2, 6}), SnapshotCell{});
}

TEST(GridSnapshot, WhatMakesNoSenseIsUnknown) {
  const GridSnapshot shots[] = {{{0, 0, 2, 2}, "V"},
                                {{0, 0, 2, 2}, "99999999999999999999999?V"},
                                {{0, 0, -2, 2}, "4V"},
                                {{0, 0, 1 << 20, 1 << 20}, "4V"},
                                {{0, 0, 2, 2}, "3V12345"}};
  for (const GridSnapshot& shot : shots)
    EXPECT_EQ(GridPicture(shot).at({1, 1}), SnapshotCell{}) << shot.cells;
}

}  // namespace
}  // namespace crewpilot::record
