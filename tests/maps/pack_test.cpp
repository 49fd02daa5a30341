#include "maps/packs/pack.h"

#include <gmock/gmock.h>

#include "base/bad_data.h"
#include "base/files.h"
#include "base/random.h"
#include "maps/packs/pack_sections.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/stage.h"

namespace crewpilot {
namespace {

using testing::HasSubstr;

SharedMap small_map() { return test::draw_map({"########", "#T.1.2.#", "#.H.oB.#", "########"}, 16); }

TEST(Pack, HoldsTheWholeMap) {
  const Map& map = *test::petrel();
  const Map read = decode_pack(encode_pack(map), "").value();
  EXPECT_TRUE(read.source == map.source);
  EXPECT_TRUE(read.floor == map.floor && read.grid == map.grid);
  EXPECT_TRUE(read.graph == map.graph && read.approaches == map.approaches);
  std::array<Picture, 2> views;
  read.scenery.draw(map.source.spawn_point(0, 8), true, views[0]);
  map.scenery.draw(map.source.spawn_point(0, 8), true, views[1]);
  EXPECT_EQ(views[0], views[1]);
}

// The sample was written by the first release. It must open in every later one, so it is never made again.
TEST(Pack, OpensVersionOne) {
  const Map map = decode_pack(read_file(test::sample("v1.pack"), 1 << 20).value(), "").value();
  EXPECT_EQ(map.source.name, "Drawn");
  EXPECT_EQ(map.source.bounds(), (Rect{0, 0, 128, 64}));
  EXPECT_EQ(map.source.home, (WorldPos{40, 40}));
  EXPECT_EQ(map.source.stations, (std::vector<Place>{{"Task", {16, 16, 16, 16}}}));
  EXPECT_EQ(map.source.vents.size(), 2);
  EXPECT_EQ(map.source.room_at({100, 20}), "East");
  EXPECT_EQ(map.source.art.font.advance('0'), 4);
  EXPECT_EQ(map.floor.count(), 11 * 16 * 16);
  EXPECT_TRUE(map.source.walls.at({0, 0}) && !map.source.walls.at({70, 40}) && !map.source.walk.at({70, 40}));
  EXPECT_EQ(map.graph.point(map.approaches.at(0).node), (WorldPos{24, 24}));
}

TEST(Pack, RefusesDamageCutsAndLaterVersions) {
  const std::string whole = encode_pack(*small_map());
  for (std::size_t at = 0; at < whole.size(); at += 7) {
    std::string damaged = whole;
    damaged[at] ^= 16;
    EXPECT_FALSE(decode_pack(damaged, "")) << at;
    EXPECT_FALSE(decode_pack(whole.substr(0, at), "")) << at;
  }
  std::string later = whole;
  later[8] = 2;
  EXPECT_THAT(decode_pack(later, "x.pack").error().message, HasSubstr("x.pack: it is a version 2 pack"));
}

// A checksum does not protect against a pack that was written wrongly.
TEST(Pack, NeverYieldsAWaypointThatDoesNotExist) {
  const SharedMap map = small_map();
  const std::string whole = encode_waypoints(*map);
  Random random(1);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(random.next());
    Map read{.source = map->source};
    if (!parsing("", "", [&] { decode_waypoints(damaged, read); })) continue;
    for (int node = 0; node < read.graph.size(); ++node) {
      for (const auto edge : read.graph.edges(node)) EXPECT_LT(edge.to, read.graph.size());
    }
    EXPECT_LT(read.approaches.at(0).node, read.graph.size());
  }
}

}  // namespace
}  // namespace crewpilot
