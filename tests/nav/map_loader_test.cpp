#include "nav/map_loader.h"

#include <gmock/gmock.h>

#include "maps/pack.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"

namespace crewpilot {
namespace {
namespace fs = std::filesystem;

MapSource small_map() { return test::draw_source({"########", "#T.1.2.#", "#.H.oB.#", "########"}, 16); }

TEST(LoadMap, TakesAPackAJsonFileOfAnyNameOrAFolder) {
  const test::TempDir folder;
  const fs::path json = test::write_game_folder(folder, small_map(), "game/data");
  fs::copy(json, json.parent_path() / "other.txt");
  const SharedMap want = load_map(json, {}).value();
  const fs::path pack = folder.write("any name", encode_pack(*want));
  const fs::path unfinished = folder.write("no waypoints", encode_pack(bake_layers(small_map()).value()));
  for (const fs::path& argument :
       {json.parent_path(), folder.path() / "game", json.parent_path() / "other.txt", pack, unfinished}) {
    const SharedMap map = load_map(argument, {}).value();
    EXPECT_TRUE(map->source == want->source && map->graph == want->graph) << argument;
  }
}

TEST(LoadMap, CachesWhatItBakesAndIgnoresACacheThatIsStaleOrDamaged) {
  const test::TempDir folder;
  const MapCache cache(folder.path() / "cache");
  MapSource source = small_map();
  const fs::path json = test::write_game_folder(folder, source);
  EXPECT_EQ(load_candidates("", false, cache).value().size(), 1);
  ASSERT_TRUE(load_map(json, cache));
  EXPECT_NE(cache.find(source), nullptr);
  EXPECT_EQ(load_candidates("", false, cache).value().front()->source.name, "Drawn");
  EXPECT_TRUE(load_candidates("", true, cache).value().at(0)->source.bounds().empty());

  source.stations[0].area.x += 4;
  test::write_game_folder(folder, source);
  EXPECT_EQ(load_map(json, cache).value()->source.stations, source.stations);

  for (const auto& entry : fs::directory_iterator(folder.path() / "cache")) fs::resize_file(entry, 100);
  EXPECT_THAT(cache.recent(9), testing::IsEmpty());
  EXPECT_EQ(load_map(json, cache).value()->source.stations, source.stations);
  EXPECT_TRUE(load_map(json, MapCache(json / "not a folder")));
}

}  // namespace
}  // namespace crewpilot
