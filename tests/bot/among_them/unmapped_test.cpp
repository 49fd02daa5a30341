// Whole bots on ships that they have no map of.
#include <gmock/gmock.h>

#include "base/bad_data.h"
#include "base/files.h"
#include "bot/among_them/task_chooser.h"
#include "maps/packs/pack.h"
#include "nav/baking/bake.h"
#include "nav/baking/map_loader.h"
#include "perception/among_them/mapper.h"
#include "tests/bot/among_them/deck.h"
#include "tests/support/bots.h"
#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {
using test::as_crew;
using test::deck;
using test::petrel;
using test::Scrimmage;
using testing::HasSubstr;

SharedMap no_map(const Atlas& atlas = {}) {
  return std::make_shared<const Map>(charted(petrel()->source.art, encode_atlas(atlas)));
}

Scrimmage::Setup unmapped(SharedMap ship, std::string config, int latency = 0, const Atlas& atlas = {}) {
  return {std::move(ship), std::move(config), latency, no_map(atlas)};
}

std::string alone_with(const std::string& tasks) { return R"("slots": [{"tasks": )" + tasks + "}]"; }

bool finishes(Scrimmage& s, int most_ticks) {
  return s.until([&] { return s.state().outcome.has_value(); }, most_ticks) &&
         s.state().outcome == Outcome::kCrew;
}

bool has_done_all(Scrimmage& s) { return std::ranges::all_of(s.player(0).tasks, &Task::done); }

// From the bot's chart to the ship, once it knows its place.
Offset shift_of(Scrimmage& s) {
  EXPECT_TRUE(s.until([&] { return s.bot().observation().play.position.has_value(); }, 200));
  return s.at(0) - s.bot().observation().play.position.value_or(WorldPos{});
}

// Calls visit(record, is_floor) for each cell of the bot's grid, where is_floor counts its pixels that are.
template <class Visit>
void for_each_cell(Scrimmage& s, const Map& ship, Offset shift, Visit visit) {
  const Overlay& overlay = *s.bot().navigator().terrain().overlay;
  overlay.bounds().for_each([&](Cell c) {
    int floor = 0;
    pixels_of(c).for_each([&](WorldPos p) { floor += ship.floor.at(p + shift) ? 1 : 0; });
    visit(overlay.at(c), floor);
  });
}

TEST(Unmapped, ProbesUntilThePictureMovesAndThenStandsStillWhereItShould) {
  Scrimmage s(unmapped(deck(), alone_with("[0]"), 3));
  const WorldPos start = s.at(0);
  for (; s.at(0) == start; s.step()) {
    EXPECT_EQ(s.bot().why().stage, "probe");
    EXPECT_FALSE(s.bot().status().locked);
  }
  EXPECT_TRUE(s.bot().status().locked);
  ASSERT_TRUE(s.until([&] { return s.player(0).progress > 0; }, 200));
  for (; s.player(0).progress > 0; s.step()) EXPECT_EQ(s.player(0).held, kA);
  EXPECT_EQ(s.state().outcome, Outcome::kCrew);
}

TEST(Unmapped, ReckonsAcrossAPlainFloorAndNeverCallsThatExact) {
  std::vector<std::string> rows(13, "#...." + std::string(24, '_') + "....#");
  rows[0] = rows[12] = std::string(34, '#');
  rows[6][2] = 'H';
  rows[6][31] = 'T';
  Scrimmage s(unmapped(test::draw_map(rows, 16), alone_with("[0]"), 2));
  const Offset shift = shift_of(s);
  int reckoned = 0;
  for (; s.player(0).progress == 0 && s.state().tick < 600; s.step()) {
    const PlayView& view = s.bot().observation().play;
    ASSERT_EQ(view.position, s.at(0) - shift);
    if (s.at(0).x < 160 || s.at(0).x > 380) continue;
    EXPECT_FALSE(view.exact) << s.at(0).x;
    ++reckoned;
  }
  EXPECT_GT(reckoned, 60);
  EXPECT_TRUE(finishes(s, 100));
}

TEST(Unmapped, TakesNeitherOfTwoLookAlikesInAChartForItsPlace) {
  Scrimmage first(unmapped(deck(), alone_with("[0]")));
  ASSERT_TRUE(finishes(first, 400));
  const Chart once = first.bot().mapper()->chart();
  Chart twice = once;
  twice.absorb(once, {1000, 0});
  for (const auto& [chart, is_recognised] : {std::pair{once, true}, {twice, false}}) {
    Scrimmage s(unmapped(deck(), alone_with("[0]"), 0, {chart}));
    EXPECT_TRUE(finishes(s, 400));
    EXPECT_EQ(s.bot().mapper()->has_recognised(), is_recognised);
  }
}

TEST(Unmapped, FindsItsPlaceAgainAfterAMeetingAndAfterAVent) {
  Scrimmage s(unmapped(deck(), as_crew("[1, 3]", R"("voteTimerTicks": 20, "voteResultTicks": 2, )")));
  const Offset shift = shift_of(s);
  s.run(60);
  s.call_meeting();
  ASSERT_TRUE(s.until(Screen::kPlaying, 100));
  EXPECT_EQ(s.bot().observation().play.position, s.at(0) - shift);

  // To a place that it knows, and then to one that it does not.
  s.run(40);
  s.place(0, {100, 100});
  s.step();
  EXPECT_EQ(s.bot().observation().play.position, s.at(0) - shift);
  s.place(0, {424, 72});
  s.step();
  EXPECT_EQ(s.bot().observation().play.position, std::nullopt);
  EXPECT_EQ(s.bot().mapper()->charts_begun(), 2);
  ASSERT_TRUE(s.until([&] { return has_done_all(s); }, 600));
  s.until([&] { return s.bot().mapper()->learned().size() == 1; }, 1500);
  EXPECT_EQ(s.bot().mapper()->learned().size(), 1) << "the two charts were joined";
}

TEST(Unmapped, SaysSoAndDoesItsTasksWithNoMapOrTheWrongOne) {
  for (const auto& [bot_map, warning] :
       {std::pair{no_map(), "it has no map"}, {petrel(), "do not match the map \"Petrel\""}}) {
    Scrimmage s({deck(), alone_with("[0, 1, 3]"), 0, bot_map});
    EXPECT_TRUE(finishes(s, 1000));
    EXPECT_THAT(s.bot().status().warning, HasSubstr(warning));
  }
}

// The table looks like any floor to the shadows, and the station is straight behind it.
std::vector<std::string> table_room() {
  return {"##############",  //
          "#............#",  //
          "#......o.....#",  //
          "#......o.....#",  //
          "#.H....o...T.#",  //
          "#......o.....#",  //
          "#......o.....#",  //
          "#............#",  //
          "##############"};
}

TEST(Unmapped, FeelsItsWayRoundATableAndInventsNoWallUnderLag) {
  const SharedMap ship = test::draw_map(table_room(), 16);
  for (const int latency : {0, 4}) {
    Scrimmage s(unmapped(ship, alone_with("[0]"), latency));
    const Offset shift = shift_of(s);
    ASSERT_TRUE(finishes(s, 500));
    std::map<Evidence, int> cells;
    for_each_cell(s, *ship, shift, [&](CellRecord cell, int floor) {
      ++cells[cell.source];
      EXPECT_FALSE(cell.source == Evidence::kBump && floor == 4);
      EXPECT_FALSE(cell.source == Evidence::kFootstep && floor == 0);
    });
    EXPECT_GT(cells[Evidence::kBump], 0);
    EXPECT_GT(cells[Evidence::kFootstep], 50);
    EXPECT_GT(cells[Evidence::kViewport], 2000);
  }
}

TEST(Unmapped, TakesUnevenLagForNoWall) {
  const BotFactory make_bot = test::among_them_bots(no_map());
  const Config config =
      load_config(R"({"minPlayers": 1, "tasksPerPlayer": 4, "startWaitTicks": 0, "roleRevealTicks": 2})")
          .value();
  test::AmongThemMatch match(deck(), config,
                             [&](const selfplay::OpenSeat& seat) { return make_bot(seat.seed); },
                             {.latency = 1, .jitter = 2});
  match.finish_game();
  ASSERT_EQ(match.game().state().outcome, Outcome::kCrew);
  const Chart& chart = dynamic_cast<const PolicyBot&>(match.bot(0)).mapper()->chart();
  const Offset shift = match.game().state().players[0].spawn - chart.home.value();
  int invented = 0;
  chart.bounds().for_each([&](WorldPos p) {
    const auto is_floor = [&](Offset d) { return deck()->floor.at(p + shift + d * kCellSize); };
    invented += chart.at(p).footing == Footing::kBumped && std::ranges::all_of(kCompass, is_floor) ? 1 : 0;
  });
  EXPECT_EQ(invented, 0);
}

TEST(Unmapped, WalksThroughAWallThatItsChartHasAndTheShipDoesNot) {
  const SharedMap ship = test::draw_map(table_room(), 16);
  Scrimmage first(unmapped(ship, alone_with("[0]")));
  const Offset shift = shift_of(first);
  ASSERT_TRUE(finishes(first, 500));
  Chart chart = first.bot().mapper()->chart();
  const Rect station = ship->source.stations[0].area;
  station.grown(8).for_each([&](WorldPos p) {
    if (!station.grown(4).contains(p)) chart.spot(p - shift)->footing = Footing::kBumped;
  });
  Scrimmage s(unmapped(ship, alone_with("[0]"), 0, {chart}));
  EXPECT_TRUE(finishes(s, 500));
  EXPECT_TRUE(s.bot().mapper()->has_recognised());
}

TEST(Unmapped, ExploresUntilItFindsItsTasksWhenThereIsNoRadar) {
  Scrimmage s(unmapped(deck(), R"("showTaskArrows": false, )" + alone_with("[1, 3]")));
  EXPECT_TRUE(finishes(s, 2000));
  EXPECT_TRUE(s.stages.contains("patrol"));
}

TEST(Unmapped, HeadsThroughTheUnknownAndThenRoundWhatItHasSeen) {
  Scrimmage s(unmapped(deck(), alone_with("[1]")));
  const Offset shift = shift_of(s);
  int through_walls = 0;
  for (; s.player(0).progress == 0 && s.state().tick < 500; s.step()) {
    const Route* route = s.bot().navigator().route();
    for (std::size_t i = 1; route != nullptr && i < route->corners.size(); ++i) {
      const auto misses_wall = [](WorldPos p) { return !Rect{228, 0, 8, 120}.contains(p); };
      if (trace_line(route->corners[i - 1].at + shift, route->corners[i].at + shift, misses_wall)) continue;
      ++through_walls;
      EXPECT_LT(s.at(0).x, 215) << "by the wall, it has seen it";
    }
  }
  EXPECT_GT(through_walls, 0);
  EXPECT_TRUE(finishes(s, 100));
}

TEST(Unmapped, StopsChangingItsMindBetweenStationsThatKeepMoving) {
  const auto sketch = std::make_shared<Map>();
  const Navigator navigator(sketch);
  const BotSettings settings;
  Random random(1);
  Beliefs beliefs;
  Observation seen{.claims = {Claim::kRadar, Claim::kRadar}};
  seen.play.position = WorldPos{};
  TaskChooser chooser;
  std::vector<int> chosen;
  for (; beliefs.tick < 48 * 40; beliefs.tick += 48) {
    *sketch = {};
    for (const int station : {0, 1}) {
      const WorldPos p{station == beliefs.tick / 48 % 2 ? 100 : 300, station};
      sketch->source.stations.push_back({"Task", Rect::around(p, 8)});
      sketch->approaches.push_back({sketch->graph.add(p), {200, 200}});
    }
    chosen.push_back(chooser.choose({*sketch, settings, seen, beliefs, navigator, Progress::kMoving, random})
                         ->goal->station);
  }
  EXPECT_NE(chosen[0], chosen[1]);
  EXPECT_THAT(std::vector(chosen.end() - 20, chosen.end()), testing::Each(chosen.back()));
}

TEST(Unmapped, WorksAtStationsThatAreSmallerThanItTakesThemToBe) {
  MapSource source = deck()->source;
  source.stations[0].area = {70, 36, 6, 6};
  Scrimmage s(unmapped(std::make_shared<const Map>(bake(source).value()), alone_with("[0]")));
  EXPECT_TRUE(finishes(s, 500));
}

TEST(Unmapped, ReportsABodyAndDoesItsTasksAsAGhost) {
  Scrimmage s(unmapped(deck(), as_crew("[1, 3]", R"("voteTimerTicks": 100, "voteResultTicks": 2, )")));
  shift_of(s);
  s.place(1, s.at(0) + Offset{30, 0});
  s.place(2, s.at(1));
  s.press(1, kA);
  s.place(1, {});
  ASSERT_TRUE(s.until(Screen::kVoting, 150));
  EXPECT_NE(s.await_vote(), kNoVote);
  ASSERT_TRUE(s.until(Screen::kPlaying, 200));
  s.player(0).alive = false;
  EXPECT_TRUE(s.until([&] { return has_done_all(s); }, 400));
}

TEST(Unmapped, AsAnImposterItSearchesTheShipAndKills) {
  Scrimmage s(unmapped(deck(), test::as_imposter(R"("killCooldownTicks": 20, )")));
  s.place(2, {420, 40});
  EXPECT_TRUE(s.until([&] { return !s.player(2).alive; }, 1500));
}

TEST(Unmapped, StitchesThePetrelWithoutAWrongPixelAndIsFasterForIt) {
  const std::string config = R"("seed": 4)";
  Scrimmage first(unmapped(petrel(), config, 2));
  const Offset shift = shift_of(first);
  ASSERT_TRUE(finishes(first, 3000));
  const Chart& chart = first.bot().mapper()->chart();
  int wrong = 0;
  petrel()->source.bounds().for_each([&](WorldPos p) {
    wrong += likeness(chart.at(p - shift), petrel()->source.picture.at(p)) == Likeness::kConflict ? 1 : 0;
  });
  EXPECT_GT(chart.seen_pixels(), 150'000);
  EXPECT_EQ(wrong, 0);
  int walls = 0;
  int walls_on_floor = 0;
  for_each_cell(first, *petrel(), shift, [&](CellRecord cell, int floor) {
    walls += cell.state == Occupancy::kWall ? 1 : 0;
    walls_on_floor += cell.state == Occupancy::kWall && floor == 4 ? 1 : 0;
  });
  EXPECT_LT(20 * walls_on_floor, walls);

  Scrimmage second(unmapped(petrel(), config, 2, {chart}));
  ASSERT_TRUE(finishes(second, 3000));
  EXPECT_LT(second.state().tick, first.state().tick * 19 / 20);
  EXPECT_EQ(second.bot().status().warning, "");
}

TEST(Unmapped, FinishesItsTasksOnTheRealShips) {
  REQUIRE_GAME_DATA();
  for (const SharedMap& ship : {test::skeld(), test::vanta9()}) {
    Scrimmage s({ship, R"("seed": 2)", 3, std::make_shared<const Map>(art_only(ship->source.art))});
    EXPECT_TRUE(finishes(s, 3500)) << ship->source.name;
  }
}

TEST(Unmapped, KeepsItsPlaceOnAPlainFloorInACrowd) {
  REQUIRE_GAME_DATA();
  const SharedMap bare = std::make_shared<const Map>(art_only(test::vanta9()->source.art));
  const BotFactory make_bot = test::among_them_bots(bare);
  test::AmongThemMatch match(test::vanta9(),
                             load_config(R"({"seed": 1, "startWaitTicks": 0, "roleRevealTicks": 2})").value(),
                             [&](const selfplay::OpenSeat& seat) { return make_bot(seat.seed); });
  for (int tick = 0; tick < 150; ++tick) match.step();
  for (int slot = 0; slot < match.seats(); ++slot) {
    const auto& bot = dynamic_cast<const PolicyBot&>(match.bot(slot));
    EXPECT_EQ(bot.mapper()->charts_begun(), 1) << slot;
    EXPECT_TRUE(bot.status().locked) << slot;
  }
}

TEST(LearnedPack, OfAnotherShipDoesNoHarmAndIsKept) {
  const SharedMap sample = load_bot_map(test::sample("v1-learned.pack"), {}).value();
  Scrimmage s({deck(), alone_with("[0, 1, 3]"), 0, sample});
  EXPECT_TRUE(finishes(s, 1000));
  EXPECT_THAT(s.bot().status().warning, HasSubstr("do not match what was learned"));

  Atlas atlas = decode_atlas(sample->source.charts);
  const Chart petrels = atlas.at(0);
  for (int game = 0; game < 2; ++game) file_chart(s.bot().mapper()->learned().at(0), atlas);
  ASSERT_EQ(atlas.size(), 2);
  EXPECT_TRUE(atlas[1] == petrels);
}

TEST(LearnedPack, TheSampleOpensWholeAndIsRecognised) {
  const auto file = test::sample("v1-learned.pack");
  const SharedMap sample = load_bot_map(file, {}).value();
  const Atlas atlas = decode_atlas(sample->source.charts);
  ASSERT_EQ(atlas.size(), 1);
  EXPECT_FALSE(atlas[0].stations.empty());
  EXPECT_TRUE(encode_atlas(atlas) == sample->source.charts);
  EXPECT_TRUE(decode_source(encode_source(sample->source), "").value() == sample->source);
  EXPECT_THAT(load_map(file, {}).error().message, HasSubstr("not a whole map"));

  const Scrimmage s({petrel(), alone_with("[0]"), 0, sample});
  EXPECT_TRUE(s.bot().mapper()->has_recognised());
  EXPECT_TRUE(s.bot().status().locked) << "from the first frame";
}

TEST(LearnedPack, RefusesAChartThatIsCutShortOrOutOfRange) {
  Chart chart;
  chart.cover({-3, 7, 4, 4});
  chart.home = {-2, 8};
  chart.stations = {{-1, 8, 9}};
  const std::string bytes = encode_atlas({chart});
  ASSERT_EQ(decode_atlas(bytes).at(0).home, (WorldPos{1, 1}));
  for (std::size_t size = 1; size < bytes.size(); ++size)
    EXPECT_THROW(decode_atlas(bytes.substr(0, size)), BadData);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] = '\x7e';
    if (i == 4) continue;  // Any value but 0 says that it has a home.
    EXPECT_THROW(decode_atlas(damaged), BadData) << i;
  }
}

}  // namespace
}  // namespace crewpilot::among_them
