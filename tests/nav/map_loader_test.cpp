#include "nav/baking/map_loader.h"

#include <gmock/gmock.h>
#include <set>

#include "maps/packs/older_maps.h"
#include "maps/packs/pack.h"
#include "nav/baking/bake.h"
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
  EXPECT_EQ(load_candidates("", false, cache).value().size(), 1);
  EXPECT_EQ(load_map(json, cache).value()->source.stations, source.stations);
  EXPECT_TRUE(load_map(json, MapCache(json / "not a folder")));
}

TEST(LoadMap, NeverServesAPackThatWasMisreadFromTheSameFiles) {
  const test::TempDir folder;
  const MapCache cache(folder.path() / "cache");
  MapSource misread = small_map();
  misread.walls = Bitmap(misread.walls.width(), misread.walls.height());
  ASSERT_TRUE(cache.keep(bake(misread).value()));
  fs::last_write_time(cache.packs().at(0), fs::file_time_type::clock::now() - std::chrono::hours(1));
  EXPECT_TRUE(load_map(test::write_game_folder(folder, small_map()), cache).value()->source == small_map());
  EXPECT_TRUE(load_candidates("", false, cache).value().front()->source == small_map());
}

TEST(LoadMap, HoldsOnlyAFewOfManyCachedMaps) {
  const test::TempDir folder;
  const MapCache cache(folder.path());
  for (int size = 8; size < 18; ++size)
    ASSERT_TRUE(cache.keep(*test::draw_map({"####", "#HT#", "####"}, size)));
  const std::vector<SharedMap> maps = load_candidates("", false, cache).value();
  EXPECT_EQ(maps.size(), 5);
  std::set<int> widths;
  const auto refuse = [&](const SharedMap& map) {
    widths.insert(map->source.picture.width);
    return false;
  };
  for (int call = 0; call < 7; ++call) maps.back()->older->offer(OlderMaps::Need::kGround, Frame{}, refuse);
  EXPECT_EQ(widths.size(), 6);
}

}  // namespace
}  // namespace crewpilot
