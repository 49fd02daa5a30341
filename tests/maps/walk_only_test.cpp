// Maps that have a walk layer and places, but no picture or art.
#include <gmock/gmock.h>

#include "maps/packs/pack.h"
#include "nav/baking/bake.h"
#include "nav/baking/map_loader.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"
#include "tests/support/walker.h"

namespace crewpilot {
namespace {

MapSource walk_only(bool has_walls) {
  MapSource source = test::draw_source({"########", "#.H.o.T#", "#...o..#", "#......#", "########"}, 32);
  source.picture = {};
  source.art = {};
  if (!has_walls) source.walls = {};
  return source;
}

TEST(WalkOnlyMap, BakesSurvivesAPackAndALogAndCanBeWalked) {
  for (const bool has_walls : {true, false}) {
    SCOPED_TRACE(has_walls);
    const MapSource source = walk_only(has_walls);
    EXPECT_EQ(source.bounds(), (Rect{0, 0, 256, 160}));
    EXPECT_TRUE(decode_source(encode_source(source), "").value() == source);
    const auto map = std::make_shared<const Map>(decode_pack(encode_pack(bake(source).value()), "").value());
    EXPECT_TRUE(map->source == source);
    const Rect station = source.stations.at(0).area;
    EXPECT_EQ(test::Walker(map, source.home).walk({1, {station}}), Progress::kArrived);
    // A table is between the two. It blocks sight only if nothing tells it from a wall.
    EXPECT_EQ(map->scenery.sight().is_clear(source.home, station.center()), has_walls);
  }
}

TEST(WalkOnlyMap, IsRefusedWhereFramesAreDrawnOrRead) {
  const test::TempDir folder;
  const auto file = folder.write("bare.pack", encode_pack(bake(walk_only(true)).value()));
  EXPECT_THAT(load_map(file, {}).error().message, testing::HasSubstr("it has no picture"));
}

}  // namespace
}  // namespace crewpilot
