// The rules and screens that the recordings do not pin down.
#include <gmock/gmock.h>

#include "arena/among_them/simulation.h"
#include "base/random.h"
#include "game/crewrift/stream_ids.h"
#include "game/crewrift/vocabulary.h"
#include "game/sprite_v1/scene.h"
#include "tests/arena/crewrift/ships.h"
#include "tests/support/maps.h"
#include "tests/support/stage.h"

namespace crewpilot::crewrift {
namespace {

using among_them::Outcome;
using among_them::Screen;
using testing::ElementsAre;
using testing::IsEmpty;

// An open deck 320 by 192, with two vents, eight stations and a pillar at (160..175, 144..159).
const among_them::Parts& on_a_deck() {
  static const among_them::Parts parts = [] {
    std::vector<std::string> rows(12, std::string(20, '.'));
    rows[0] = ".1......2....B......";
    rows[2] = ".TTTTTTTT...........";
    rows[3][10] = 'H';
    rows[9][10] = '#';
    Ship ship = builtin_ship();
    ship.map = test::draw_source(rows, 16);
    ship.vent_names = {"vent1", "vent1"};
    return parts_on(ship);
  }();
  return parts;
}

// Slot 0 is the imposter. All start far apart, on the line y = 100.
class CrewriftRule : public testing::Test {
 protected:
  void SetUp() override { start(); }

  void start(const nlohmann::json& changes = nlohmann::json::object()) {
    nlohmann::json config = nlohmann::json::parse(R"({"minPlayers": 6, "imposterCount": 1, "maxGames": 0,
        "slots": [{"role": "imposter"}], "startWaitTicks": 0, "roleRevealTicks": 0, "killCooldownTicks": 0,
        "voteTimerTicks": 200})");
    config.update(changes);
    game_ = on_a_deck().make_game(load_config(config.dump()).value());
    seat_all();
    for (int slot = 0; slot < 6; ++slot) place(slot, {20 + 50 * slot, 100});
  }
  void seat_all() {
    for (int slot = 0; slot < game_.config().rules.min_players; ++slot)
      game_.join(slot, fmt::format("p{}", slot));
    game_.step();
  }
  among_them::Player& player(int index) { return game_.edit_state().players[index]; }
  void place(int index, WorldPos at) { player(index).motion = {at}; }
  void run(int ticks) {
    while (ticks-- > 0) game_.step();
  }
  // Down and up within one tick.
  void tap(int slot, Buttons buttons) {
    game_.hold(slot, buttons);
    game_.hold(slot, {});
    game_.step();
  }
  void press_button(int slot) {
    game_.edit_state().players[slot].motion = {game_.map().button.origin()};
    tap(slot, kA);
  }
  void open_vote() {
    press_button(1);
    run(kMeetingCallTicks);
    ASSERT_EQ(state_.phase, Screen::kVoting);
  }
  void run_until(Screen phase) {
    for (int left = 10'000; state_.phase != phase && left > 0; --left) game_.step();
    ASSERT_EQ(state_.phase, phase);
  }
  // What a client that has only now connected is shown. -1 is a spectator.
  sprite_v1::Scene scene_of(int slot) {
    sprite_v1::Scene scene;
    EXPECT_TRUE(scene.apply(on_a_deck().make_feed()->next(game_.config(), state_, state_.in_slot(slot))));
    return scene;
  }
  std::vector<std::string> texts_of(int slot) {
    const sprite_v1::Scene scene = scene_of(slot);
    std::vector<std::string> texts;
    for (const sprite_v1::Object& text : scene.objects(object::kText, 100))
      texts.emplace_back(scene.label(text));
    return texts;
  }

  among_them::Game game_ = on_a_deck().make_game(load_config("{}").value());
  const among_them::State& state_ = game_.state();
};

TEST_F(CrewriftRule, SlidesTowardTheHeldDirectionElseTheVelocityElseUp) {
  // The corridor ahead is blocked by one pixel, so either side would do.
  const struct {
    const char* name;
    Buttons held;
    int velocity_y, want_y;
  } cases[] = {{"neither", kRight, 0, 19},
               {"drifting down", kRight, 40, 21},
               {"drifting up", kRight, -40, 19},
               {"held against the drift", kRight | kUp, 200, 19}};
  MapSource map = on_a_deck().map->source;
  map.walk.set({201, 20}, false);
  for (const auto& c : cases) {
    SCOPED_TRACE(c.name);
    game_ = among_them::Game(map, game_.config());
    seat_all();
    player(1).motion = {{200, 20}, {200, c.velocity_y}};
    game_.hold(1, c.held);
    game_.step();
    EXPECT_EQ(player(1).motion.position, (WorldPos{201, c.want_y}));
  }
}

TEST_F(CrewriftRule, RangesAreInclusiveAndPassThroughWalls) {
  place(0, {158, 150});
  place(1, {179, 150});
  tap(0, kA);
  EXPECT_TRUE(player(1).alive);
  place(1, {178, 150});
  tap(0, kA);
  EXPECT_FALSE(player(1).alive);

  place(0, {20, 100});
  place(2, {178 + 12, 150 + 17});
  tap(2, kA);
  EXPECT_EQ(state_.phase, Screen::kPlaying);
  place(2, {178 + 12, 150 + 16});
  tap(2, kA);
  EXPECT_EQ(state_.phase, Screen::kMeetingCall);
  EXPECT_THAT(texts_of(3), ElementsAre("Green reported", "Blue's body"));
}

TEST_F(CrewriftRule, KillsTheNearestAndThenTheFirstInTheList) {
  place(1, {30, 100});
  place(2, {20, 95});
  place(3, {20, 105});
  tap(0, kA);
  EXPECT_THAT((std::array{player(1).alive, player(2).alive, player(3).alive}),
              ElementsAre(true, false, true));
}

TEST_F(CrewriftRule, StopsAGhostAtTheMapsEdge) {
  player(1).alive = false;
  place(1, {5, 5});
  game_.hold(1, kLeft | kUp);
  run(30);
  EXPECT_EQ(player(1).motion.position, (WorldPos{0, 0}));
  EXPECT_EQ(scene_of(1).object(object::kMap)->at, kEye);
  EXPECT_EQ(scene_of(1).object(object::kShadow), nullptr);
}

TEST_F(CrewriftRule, VentsOnlyOnAFreshPressWithinRange) {
  const WorldPos first = game_.map().vents[0].area.center(), second = game_.map().vents[1].area.center();
  place(0, first + Offset{17, 0});
  tap(0, kB);
  EXPECT_EQ(game_.tally().vents, 0);
  place(0, first + Offset{16, 0});
  game_.hold(0, kB);
  run(100);
  EXPECT_EQ(player(0).motion.position, second);
  game_.hold(0, {});
  game_.hold(0, kB);
  game_.step();
  EXPECT_EQ(player(0).motion.position, first);
}

TEST_F(CrewriftRule, ACallEndsTheTickAndOnlyABodyRefillsTheCooldown) {
  for (const bool resets : {false, true}) {
    start({{"killCooldownTicks", 100}, {"buttonResetsKillCooldowns", resets}});
    run(9);
    game_.hold(2, kRight);
    press_button(1);
    EXPECT_EQ(player(2).motion.velocity.x, 0);
    run_until(Screen::kPlaying);
    EXPECT_EQ(player(0).kill_cooldown, resets ? 100 : 90);
    EXPECT_EQ(state_.clock, 10);
    EXPECT_EQ(game_.scores()[3].reward(), -10);
  }
}

TEST_F(CrewriftRule, TheCrewWinsOnTimeEvenIfAMeetingWasCalledOnTheLastTick) {
  start({{"maxTicks", 1}});
  press_button(1);
  EXPECT_EQ(state_.phase, Screen::kMeetingCall);
  game_.step();
  EXPECT_EQ(state_.outcome, Outcome::kCrew);
}

TEST_F(CrewriftRule, ALeaverMovesTheVotesUpAndKeepsAWin) {
  start({{"disconnectTimeoutTicks", 0}});
  press_button(1);
  EXPECT_FALSE(game_.disconnect(1));
  EXPECT_THAT(texts_of(0), ElementsAre("Someone pressed", "the button"));
  EXPECT_EQ(scene_of(0).object(object::kCaller), nullptr);
  run(kMeetingCallTicks);
  player(0).cursor = 3;  // Slot 4.
  tap(0, kA);
  EXPECT_FALSE(game_.disconnect(2));
  EXPECT_EQ(player(0).vote, 2);
  EXPECT_NE(scene_of(0).object(object::kVote + 16 * 2 + 0), nullptr);
  for (const int slot : {3, 4, 5}) tap(slot, kA);
  EXPECT_EQ(state_.closing_timer, kVoteClosingTicks);
  run_until(Screen::kGameOver);
  EXPECT_EQ(nlohmann::json::parse(on_a_deck().result_of(game_).seats)["scores"],
            nlohmann::json({0, 1, 1, 1, 1, 1}));
}

TEST_F(CrewriftRule, OppositePressesLeaveTheCursorWhereItIs) {
  open_vote();
  player(0).alive = false;
  tap(1, kLeft | kRight);
  EXPECT_EQ(player(1).cursor, 0);
  tap(1, kRight);
  tap(1, kRight);
  EXPECT_EQ(player(1).cursor, 2);
}

TEST_F(CrewriftRule, ADroppedPlayerLetsGoCanBeKilledAndDrawsTheGameIfNotBackInTime) {
  start({{"disconnectTimeoutTicks", 10}});
  place(1, {25, 100});
  game_.hold(1, kRight);
  ASSERT_TRUE(game_.disconnect(1));
  ASSERT_TRUE(game_.disconnect(2));
  tap(0, kA);
  EXPECT_FALSE(player(1).alive);
  EXPECT_EQ(player(1).motion.velocity.x, 0);
  run(8);
  game_.reconnect(2);
  EXPECT_FALSE(state_.outcome);
  game_.step();
  EXPECT_EQ(state_.outcome, Outcome::kDraw);
  EXPECT_EQ(nlohmann::json::parse(on_a_deck().result_of(game_).seats)["disconnect_timeout"],
            nlohmann::json({0, 1, 0, 0, 0, 0}));
}

TEST_F(CrewriftRule, AMessageOfTenLinesNeverShowsAndHidesAllBeforeIt) {
  start({{"minPlayers", 8}});
  open_vote();
  game_.chat(1, "early");
  EXPECT_THAT(texts_of(0), ElementsAre("SKIP", "early"));
  game_.chat(2, std::string(320, 'W'));
  EXPECT_THAT(texts_of(0), ElementsAre("SKIP"));
  for (const int slot : {3, 4, 5, 6}) game_.chat(slot, fmt::format("from {}", slot));
  EXPECT_THAT(texts_of(0), ElementsAre("SKIP", "from 4", "from 5", "from 6"));
}

TEST_F(CrewriftRule, ASpectatorSeesNoPlayAndAVoteWithNoCursor) {
  EXPECT_THAT(texts_of(-1), ElementsAre("GAME IN", "PROGRESS"));
  open_vote();
  EXPECT_NE(scene_of(-1).object(object::kVoteTimer), nullptr);
  EXPECT_THAT(scene_of(-1).objects(object::kCursor, 2), IsEmpty());
}

TEST_F(CrewriftRule, ASecondGameGoesOnWithTheGeneratorAndTheStream) {
  start({{"maxTicks", 1}, {"gameOverTicks", 2}, {"tasksPerPlayer", 3}});
  const auto hands = [&] {
    std::vector<int> stations;
    for (const among_them::Player& each : state_.players) {
      for (const among_them::Task& task : each.tasks) stations.push_back(task.station);
    }
    return stations;
  };
  const std::vector<int> first = hands();
  const auto feed = on_a_deck().make_feed();
  sprite_v1::Scene scene;
  ASSERT_TRUE(scene.apply(feed->next(game_.config(), state_, state_.in_slot(0))));
  run(3);
  ASSERT_TRUE(scene.apply(feed->next(game_.config(), state_, nullptr)));
  EXPECT_EQ(scene.label(*scene.object(object::kTick)), "tick 0");
  EXPECT_EQ(scene.label(*scene.object(object::kText)), "WAITING");
  EXPECT_EQ(scene.defined_in(sprite::kMap), 1);
  seat_all();
  EXPECT_EQ(hands().size(), first.size());
  EXPECT_NE(hands(), first);
}

TEST_F(CrewriftRule, FixingOneHandLeavesTheOthersAsTheSeedDealsThem) {
  start({{"tasksPerPlayer", 3}});
  const int station = player(5).tasks[0].station;
  start(
      {{"tasksPerPlayer", 3}, {"slots", nlohmann::json::parse(R"([{"role": "imposter"}, {"tasks": [7]}])")}});
  EXPECT_THAT(player(1).tasks, ElementsAre(testing::Field(&among_them::Task::station, 7)));
  EXPECT_EQ(player(5).tasks[0].station, station);
}

TEST_F(CrewriftRule, SendsADrawingBackForOneFrameAndRefusesADamagedOne) {
  sprite_v1::RecordWriter drawing;
  drawing.begin({1, 1});
  drawing.define(8001, sprite_v1::Sprite::of(1, 1, "rgba", "route"));
  drawing.place({.id = 2, .at = {3, 4}, .z = 5, .sprite = 8001, .layer = 9});
  const auto feed = on_a_deck().make_feed();
  EXPECT_FALSE(feed->add_drawing(drawing.bytes() + '\x07'));
  EXPECT_FALSE(feed->add_drawing(drawing.bytes() + '\x02'));
  sprite_v1::Scene scene;
  const auto next_frame = [&] { return scene.apply(feed->next(game_.config(), state_, state_.in_slot(0))); };
  ASSERT_TRUE(next_frame());
  EXPECT_THAT(scene.objects(55000, 8000), IsEmpty());

  ASSERT_TRUE(feed->add_drawing(drawing.bytes()));
  ASSERT_TRUE(next_frame());
  EXPECT_THAT(scene.objects(55000, 8000), ElementsAre(sprite_v1::Object{55002, {3, 4}, 31005, 55001, 0}));
  EXPECT_EQ(scene.sprite(55001)->label, "route");
  EXPECT_NE(scene.object(object::kMap), nullptr);
  EXPECT_EQ(scene.viewport(), (Offset{128, 128}));
  ASSERT_TRUE(next_frame());
  EXPECT_THAT(scene.objects(55000, 8000), IsEmpty());
}

// Every object, with its sprite's label and pixels.
std::vector<std::pair<sprite_v1::Object, std::string>> contents_of(const sprite_v1::Scene& scene) {
  std::vector<std::pair<sprite_v1::Object, std::string>> contents;
  for (const sprite_v1::Object& object : scene.objects(2))
    contents.emplace_back(object, std::string(scene.label(object)) + scene.sprite(object.sprite)->data);
  return contents;
}

TEST(CrewriftSimulation, ASeatThatMissesFramesIsShownWhatOneThatMissesNoneIs) {
  const Config config =
      load_config(R"({"killCooldownTicks": 60, "killRange": 60, "voteTimerTicks": 60, "maxTicks": 600})")
          .value();
  among_them::GameSimulation whole(on_our_ship(), config), lossy(on_our_ship(), config);
  std::array<sprite_v1::Scene, 8> all_frames, some_frames;
  std::vector<SeatAction> actions(8);
  Random random(1);
  std::set<Screen> phases;
  while (!whole.result()) {
    for (int seat = 0; seat < 8; ++seat) {
      if (actions[seat].seat != seat || random.below(10) == 0)
        actions[seat] = {seat, {Buttons::from_mask(random.below(128)), std::to_string(random.next())}};
    }
    whole.step(actions);
    lossy.step(actions);
    phases.insert(whole.game().state().phase);
    for (int seat = 0; seat < 8; ++seat) {
      ASSERT_TRUE(all_frames[seat].apply(whole.view(seat)));
      if (random.below(5) > 0) continue;
      ASSERT_TRUE(some_frames[seat].apply(lossy.view(seat)));
      ASSERT_TRUE(contents_of(some_frames[seat]) == contents_of(all_frames[seat]))
          << whole.game().state().tick;
    }
  }
  EXPECT_EQ(phases.size(), 8);
  for (int seat = 0; seat < 8; ++seat) EXPECT_EQ(whole.teams()[seat], Side(whole.game().scores()[seat].role));
}

TEST(CrewriftSimulation, AtSpeedPlaysSeveralTicksAFrameAndStopsAtGameOver) {
  among_them::GameSimulation game(on_our_ship(), load_config(R"({"speed": 4, "minPlayers": 1, "maxTicks": 5,
      "startWaitTicks": 0, "roleRevealTicks": 0})")
                                                     .value());
  game.step({});
  EXPECT_EQ(game.game().state().tick, 4);
  game.step({});
  EXPECT_EQ(game.game().state().tick, 6);
  EXPECT_EQ(game.result().value().ticks, 5);
}

}  // namespace
}  // namespace crewpilot::crewrift
