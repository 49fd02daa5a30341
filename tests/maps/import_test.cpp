#include "maps/importing/import.h"

#include <gmock/gmock.h>
#include <png.h>

#include "base/files.h"
#include "base/json_field.h"
#include "base/random.h"
#include "maps/importing/aseprite.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"

namespace crewpilot {
namespace {

using testing::AllOf;
using testing::HasSubstr;

MapSource small_source() { return test::draw_source({"########", "#T.1.2.#", "#.H.oB.#", "########"}, 16); }

Result<MapSource> import_file(const std::filesystem::path& json) {
  return import_map(json, read_file(json, kMaxMapFileBytes).value());
}

TEST(Import, GivesTheSameMapHoweverItsImagesWereSaved) {
  const MapSource map = small_source();
  for (const test::AsepriteStyle& style :
       {test::AsepriteStyle{}, {.depth = 32}, {.new_palette = true}, {.raw_cels = true}}) {
    const test::TempDir folder;
    EXPECT_TRUE(import_file(test::write_game_folder(folder, map, "a földer", style)).value() == map);
  }
}

TEST(Import, PlacesACelThatOverhangsTheCanvas) {
  Image image(3, 1, kClear);
  image.pixels = {3, 4, 5};
  const Aseprite file =
      read_aseprite(test::aseprite_file({image, image}, {.cel_offset = {-1, 0}}), "").value();
  EXPECT_THAT(file.layer(1).quantized().pixels, testing::ElementsAre(4, 5, kClear));
}

TEST(Import, AcceptsAByteOrderMarkAndComments) {
  const test::TempDir folder;
  const auto json = test::write_game_folder(folder, small_source());
  EXPECT_TRUE(import_map(json, "\xef\xbb\xbf// mine\r\n" + read_file(json, 1 << 20).value()).value() ==
              small_source());
}

TEST(Import, TakesWhatTheGameTakes) {
  const std::pair<const char*, const char*> edits[] = {
      {R"("walls": 2})", R"("walls": 2, /* , */ })"},
      {R"("map": 0, "walk": 1, "walls": 2)", R"("note": "a \\\", }",)"},
      {R"("asepritePath": "ship.aseprite")", R"("asepritePath": "", "aseprite": " ship.aseprite ")"},
      {"ship.aseprite", "data/ship.aseprite"},
      {R"("group":"A","groupIndex":2)", R"("group":"Aft","groupIndex":2)"},
  };
  const test::TempDir folder;
  const auto json = test::write_game_folder(folder, small_source(), "data");
  folder.write("data/pallete.png", "The game has its palette built in, and never reads this.");
  for (const auto& [was, becomes] : edits) {
    std::string text = read_file(json, 1 << 20).value();
    text.replace(text.find(was), std::strlen(was), becomes);
    EXPECT_TRUE(import_map(json, text).value() == small_source()) << becomes;
  }
  EXPECT_EQ(JsonField::parse(R"({"a": "\",]",})")["a"].text(), "\",]");
}

TEST(Import, TakesASpriteSheetAsAPng) {
  const test::TempDir folder;
  const auto json = test::write_game_folder(folder, small_source());
  std::filesystem::remove(folder.path() / "spritesheet.aseprite");
  png_image png{.version = PNG_IMAGE_VERSION, .width = 96, .height = 12, .format = PNG_FORMAT_RGBA};
  std::vector<Rgba> pixels(std::size_t{96} * 12);
  pixels[13] = {250, 0, 70, 255};
  png_image_write_to_file(&png, (folder.path() / "spritesheet.png").c_str(), 0, pixels.data(), 0, nullptr);
  const Sprite body = import_file(json).value().art.body;
  EXPECT_THAT(std::vector({body.at({0, 0}), body.at({1, 0})}), testing::ElementsAre(kClear, 3));
}

TEST(Import, ReadsAFontByBrightnessAndDrawsAQuestionMarkForAMissingGlyph) {
  const test::TempDir folder;
  const auto json = test::write_game_folder(folder, small_source());
  Image sheet(80, Font::kHeight + 1, 0);
  for (int x = 0; x < sheet.width; x += 2) sheet.at({x, Font::kHeight}) = 7;  // Orange passes for yellow,
  sheet.at({2 * ('?' - ' '), 2}) = 1;                                         // and light grey for white.
  folder.write("tiny5.aseprite", test::aseprite_file({sheet}));
  EXPECT_THAT(import_file(json).value().art.font.glyph('z'), testing::ElementsAre(4));
  folder.write("tiny5.aseprite", test::aseprite_file({Image(80, 9, 8)}));
  EXPECT_THAT(import_file(json).error().message, HasSubstr("8 pixels tall"));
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
      {R"("walls": 2})", R"("walls": 2;})", "map.json", "line 1"},
      {"ship.aseprite", "shop.aseprite", "shop.aseprite", "No such file"},
      {"ship.aseprite", "map.json", "map.json", "not an Aseprite file"},
  };
  const test::TempDir folder;
  const auto json = test::write_game_folder(folder, small_source());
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
    EXPECT_FALSE(read_aseprite(whole.substr(0, at), "cut")) << at;
    std::string damaged = whole;
    damaged[at] = static_cast<char>(random.next());
    const Result<Aseprite> read = read_aseprite(damaged, "damaged");
    EXPECT_TRUE(read ? read->flattened().bounds().w == read->width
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
