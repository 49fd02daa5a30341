#include "maps/import.h"

#include <gmock/gmock.h>

#include "game/files.h"
#include "game/random.h"
#include "maps/aseprite.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"

namespace crewpilot {
namespace {

using testing::AllOf;
using testing::HasSubstr;

MapSource small_map() { return test::draw_source({"########", "#T.1.2.#", "#.H.oB.#", "########"}, 16); }

TEST(Import, GivesTheSameMapHoweverItsImagesWereSaved) {
  const MapSource map = small_map();
  for (const test::AsepriteStyle& style :
       {test::AsepriteStyle{}, {.depth = 32}, {.new_palette = true}, {.raw_cels = true}}) {
    const test::TempDir folder;
    EXPECT_TRUE(import_map(test::write_game_folder(folder, map, "a földer", style)).value() == map);
  }
}

TEST(Import, PlacesACelThatOverhangsTheCanvas) {
  Image image(3, 1, kClear);
  image.pixels = {3, 4, 5};
  const Aseprite file =
      read_aseprite(test::aseprite_file({image, image}, {.cel_offset = {-1, 0}}), kPalette, "").value();
  EXPECT_THAT(file.layer(1).pixels, testing::ElementsAre(4, 5, kClear));
}

TEST(Import, AcceptsAByteOrderMarkAndComments) {
  const test::TempDir folder;
  const auto json = test::write_game_folder(folder, small_map());
  EXPECT_TRUE(import_map(json, "\xef\xbb\xbf// mine\r\n" + read_file(json, 1 << 20).value()).value() ==
              small_map());
}

TEST(Import, NamesTheFileAndTheFieldThatAreWrong) {
  const struct {
    const char *was, *becomes, *file, *cause;
  } cases[] = {
      {R"("home")", R"("hume")", "map.json", R"("home" is missing)"},
      {R"("walk": 1)", R"("walk": 3)", "map.json", "layers.walk must be a whole number from 0 to 2, not 3"},
      {R"("groupIndex":1)", R"("groupIndex":"1")", "map.json", "vents[0].groupIndex must be"},
      {R"("w":16,"x":16)", R"("w":16,"x":128)", "map.json",
       "tasks[0].x must be a whole number from 0 to 127"},
      {R"("layers")", R"("width": 952, "layers")", "map.json", "width must be 128"},
      {R"("walls": 2})", R"("walls": 2,})", "map.json", "line 1"},
      {"ship.aseprite", "shop.aseprite", "shop.aseprite", "No such file"},
      {"ship.aseprite", "map.json", "map.json", "not an Aseprite file"},
  };
  const test::TempDir folder;
  const auto json = test::write_game_folder(folder, small_map());
  for (const auto& c : cases) {
    std::string text = read_file(json, 1 << 20).value();
    text.replace(text.find(c.was), std::strlen(c.was), c.becomes);
    const Error error = import_map(json, text).error();
    EXPECT_EQ(error.kind, Error::Kind::kBadInput);
    EXPECT_THAT(error.message, AllOf(HasSubstr(c.file), HasSubstr(c.cause)));
  }
  EXPECT_THAT(import_map(json, std::string(100'000, '[')).error().message, HasSubstr("nested"));
}

TEST(Import, RefusesEveryCutOfAnImageAndSurvivesAnyDamage) {
  const std::string whole = test::aseprite_file({Image(5, 4, 3), Image(5, 4, 7)});
  Random random(1);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    EXPECT_FALSE(read_aseprite(whole.substr(0, at), kPalette, "cut")) << at;
    std::string damaged = whole;
    damaged[at] = static_cast<char>(random.next());
    const Result<Aseprite> read = read_aseprite(damaged, kPalette, "damaged");
    EXPECT_TRUE(read ? read->flattened().width == read->width
                     : read.error().message.starts_with("damaged: "));
  }
}

TEST(Import, FindsOnlyTheFloorInsideTheSkeldsHull) {
  REQUIRE_GAME_DATA();
  EXPECT_EQ(test::skeld()->floor.count(), 133'526);
  EXPECT_GT(test::skeld()->source.walk.count(), 200'000);
}

}  // namespace
}  // namespace crewpilot
