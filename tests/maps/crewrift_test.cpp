#include <gmock/gmock.h>

#include "game/crewrift/vocabulary.h"
#include "maps/crewrift/ship.h"
#include "nav/baking/bake.h"
#include "tests/support/crewrift_recording.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"

namespace crewpilot::crewrift {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string block(const std::string& name, Rect area, const std::string& paint = "background: #ff0000") {
  return fmt::format(
      "/* {} */\n\nposition: absolute;\nwidth: {}px;\nheight: {}px;\nleft: {}px;\ntop: {}px;\n\n{};\n\n",
      name, area.w, area.h, area.x, area.y, paint);
}

const std::string kRoom = block("Hall", {0, 0, 80, 80}, "border: 1px solid rgba(0, 0, 0, 1)");
const std::string kTask = block("task", {10, 10, 14, 14});

// A game's folder, with an 80x80 map in data/.
class CrewriftImport : public testing::Test {
 protected:
  void SetUp() override {
    test::write_game_folder(folder_, test::draw_source({".....", ".....", "..H..", ".TB..", "....."}, 16),
                            "data");
    folder_.write("data/crew.aseprite", test::aseprite_file({Image(128, 32, 7)}));
  }
  Result<Ship> import_text(const std::string& text) {
    folder_.write("data/ship.resources", text);
    return import_path(folder_.path());
  }
  Result<Ship> import_path(const std::filesystem::path& path) {
    warnings_.clear();
    return import_ship(path, [&](const std::string& line) { warnings_.push_back(line); });
  }
  static std::string fault_of(const Result<Ship>& ship) {
    if (ship) return "no fault";
    EXPECT_EQ(ship.error().kind, Error::Kind::kBadInput);
    return ship.error().message;
  }

  test::TempDir folder_;
  std::vector<std::string> warnings_;
};

TEST_F(CrewriftImport, ReadsPlacesByTheirNamesWithoutCase) {
  const Ship ship = import_text(block("Rooms", {0, 0, 9, 9}) + kRoom + block("BRIDGE", {-10, 20, 60, 40}) +
                                block("TASK", {1, 2, 3, 4}) + block("Vent A", {5, 5, 2, 2}) +
                                block("vent2!", {6, 6, 2, 2}) + block("vent a", {7, 7, 2, 2}) +
                                block("task", {9, 9, 9, 9}, "opacity: 1"))
                        .value();
  EXPECT_THAT(ship.map.stations, ElementsAre(Place{"Task near Hall", {1, 2, 3, 4}}));
  EXPECT_THAT(ship.map.vents, ElementsAre(Vent{{5, 5, 2, 2}, "a", 1}, Vent{{6, 6, 2, 2}, "2", 1},
                                          Vent{{7, 7, 2, 2}, "a", 2}));
  EXPECT_EQ(ship.map.rooms.size(), 2);
  EXPECT_TRUE(ship.map.home == (WorldPos{20, 40}));
  EXPECT_TRUE(ship.map.button == (Rect{6, 23, 28, 34}));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("the real server takes only 1235x659")));
}

TEST_F(CrewriftImport, TakesTheFileOrEitherFolderHoweverItsLinesEnd) {
  const MapSource plain = import_text(kRoom + kTask).value().map;
  folder_.write("data/._ship.resources", "left by an archiver");
  EXPECT_TRUE(import_path(folder_.path() / "data").value().map == plain);
  EXPECT_TRUE(import_path(folder_.path() / "data/ship.resources").value().map == plain);
  for (const char* ending : {"\r\n", "\r", " \t\n"}) {
    std::string text = "\xef\xbb\xbf";
    for (const char c : kRoom + kTask) text += c == '\n' ? ending : std::string(1, c);
    EXPECT_TRUE(import_text(text).value().map == plain);
  }
  EXPECT_TRUE(import_text(kRoom + "/*task*/\nLEFT:10px;top : 10PX; width:14px; height:14px; background:#f00")
                  .value()
                  .map == plain);
}

TEST_F(CrewriftImport, WarnsOfARectangleThatTheGameWouldLeaveOut) {
  for (const char* width : {"width: 14.5px;", "width: 0px;", "width: 99999999999px;", "width: 14;", ""}) {
    const Result<Ship> ship = import_text(fmt::format(
        "/* task */\nleft: 1px; top: 1px; height: 9px; background: #000;{}\n{}{}", width, kRoom, kTask));
    EXPECT_EQ(ship.value().map.stations.size(), 1);
    EXPECT_THAT(warnings_.at(0), HasSubstr("ship.resources: line 1: \"task\" is left out"));
  }
}

TEST_F(CrewriftImport, SaysWhatIsWrongWithTheText) {
  std::string crowded = kRoom;
  for (int count = 0; count < 1000; ++count) crowded += kTask;
  const std::pair<std::string, const char*> cases[] = {
      {"", "empty"},
      {std::string("\xff\xfe/\0*\0", 6), "not UTF-8 text"},
      {"{\"tasks\": []}", "it has no room"},
      {kRoom, "it has no rectangle named task"},
      {kRoom + block("task", {70, 70, 14, 14}), "line 11: \"task\" does not fit on the map, which is 80x80"},
      {kRoom + block("vent\x1b", {INT32_MAX, 0, 14, 14}), "does not fit"},
      {kRoom + block("Hold", {0, 0, INT32_MAX, INT32_MAX}), "does not fit"},
      {kTask + block("Bridge", {-70, 0, 80, 80}), "\"Bridge\", which is off the map"},
      {crowded, "over 1000 rectangles"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_THAT(fault_of(import_text(text)), testing::AllOf(HasSubstr("ship.resources: "), HasSubstr(fault),
                                                            testing::Not(HasSubstr("\x1b"))));
  }
}

TEST_F(CrewriftImport, NamesTheFileThatIsMissingOrWrong) {
  EXPECT_THAT(fault_of(import_path(folder_.path())), HasSubstr("there is no .resources file"));
  EXPECT_THAT(fault_of(import_path(folder_.path() / "data/map.json")), HasSubstr("not a map of Crewrift"));
  EXPECT_THAT(fault_of(import_path(folder_.path() / "none.resources")), HasSubstr("none.resources"));
  const std::string small = test::aseprite_file({Image(16, 16, 0)});
  for (const auto& [name, bytes, fault] :
       {std::tuple{"crew.aseprite", small, "crew.aseprite: it is smaller than 128x32"},
        {"tiny5.aseprite", "text", "tiny5.aseprite: it is not an Aseprite file"},
        {"ship.aseprite", small, "ship.aseprite: it needs three layers"}}) {
    folder_.write(std::string("data/") + name, bytes);
    EXPECT_THAT(fault_of(import_text(kRoom + kTask)), HasSubstr(fault));
  }
  std::filesystem::remove(folder_.path() / "data/ship.aseprite");
  EXPECT_THAT(fault_of(import_path(folder_.path())), HasSubstr("ship.aseprite"));
  folder_.write("data/other.resources", kRoom);
  EXPECT_THAT(fault_of(import_path(folder_.path())), HasSubstr("it holds 2 maps"));
}

TEST(CrewriftShip, TheRealOneHasWhatTheRealServerDerives) {
  REQUIRE_GAME_DATA();
  const MapSource map =
      import_ship(test::crewrift_data(), [](const std::string& line) { ADD_FAILURE() << line; }).value().map;
  using nlohmann::json;
  const auto with_area = [](Rect r, json more) {
    more.update({{"x", r.x}, {"y", r.y}, {"w", r.w}, {"h", r.h}});
    return more;
  };
  json facts = {{"width", map.bounds().w},
                {"height", map.bounds().h},
                {"home", {{"x", map.home.x}, {"y", map.home.y}}},
                {"button", with_area(map.button, json::object())}};
  for (const Place& station : map.stations)
    facts["tasks"].push_back(with_area(station.area, {{"name", station.name}}));
  for (const Place& room : map.rooms) facts["rooms"].push_back(with_area(room.area, {{"name", room.name}}));
  for (const Vent& vent : map.vents)
    facts["vents"].push_back(with_area(vent.area, {{"group", vent.group}, {"index", vent.index}}));
  EXPECT_EQ(json::diff(facts, json::parse(test::bytes_of(test::crewrift_data() / "data/map-facts.json"))),
            json::array());
  EXPECT_EQ(map.walk.count(), 166'653);
}

TEST(CrewriftShip, OursIsLaidOutAsTheGamesPlayersExpect) {
  const Ship ship = builtin_ship();
  const Map map = bake(ship.map).value();
  EXPECT_THAT(map_warnings(map), testing::IsEmpty());
  EXPECT_TRUE(map.source.bounds() == kShipBounds);
  ASSERT_EQ(std::ranges::count(ship.map.rooms, kHomeRoom, &Place::name), 1);
  const Rect button = button_at(std::ranges::find(ship.map.rooms, kHomeRoom, &Place::name)->area.center());
  EXPECT_TRUE(ship.map.button == button);
  EXPECT_TRUE(map.floor.at({button.center().x, button.bottom() - 1}));
  for (int slot = 0; slot < 16; ++slot) EXPECT_FALSE(button.contains(ship.map.spawn_point(slot, 16)));
  for (std::size_t vent = 0; vent < ship.map.vents.size(); ++vent) {
    const std::string& name = ship.vent_names.at(vent);
    EXPECT_EQ(ship.map.vents[vent].group, name.substr(name.size() - 1));
    EXPECT_EQ(ship.map.vents[vent].index,
              std::count(ship.vent_names.begin(), ship.vent_names.begin() + vent + 1, name));
  }
}

}  // namespace
}  // namespace crewpilot::crewrift
