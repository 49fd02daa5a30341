#include <gmock/gmock.h>

#include "base/random.h"
#include "perception/among_them/map_recognizer.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

using test::Stage;

// A corridor whose middle looks the same for 200 pixels.
SharedMap plain_corridor() {
  return test::draw_map({"##############################",  //
                         "#.H.T______________________..#",  //
                         "#....______________________..#",  //
                         "##############################"},
                        16);
}

TEST(Localize, SaysUnknownWhileSeveralPositionsFitAndLetsMotionDecide) {
  Stage stage(plain_corridor());
  WorldPos& at = stage.add(test::kRed, {250, 30}).motion.position;
  Perceiver perceiver(stage.map);
  for (; at.x <= 432 - 68; at.x += 2) {
    const PlayView& view = perceiver.see(stage.frame()).play;
    ASSERT_TRUE(view.fits_map);
    ASSERT_EQ(view.position, std::nullopt) << at.x;
  }
  at.x += 6;
  EXPECT_EQ(perceiver.see(stage.frame()).play.position, at);
}

TEST(Localize, APredictionChoosesAmongLookAlikesButIsNeverCalledExact) {
  Stage stage(plain_corridor());
  stage.add(test::kRed, {250, 30});
  Perceiver perceiver(stage.map);
  const PlayView& view = perceiver.see(stage.frame(), WorldPos{247, 33}).play;
  EXPECT_EQ(view.position, (WorldPos{247, 30})) << "the walls still fix the other axis";
  EXPECT_FALSE(view.exact);
}

TEST(Localize, RadarBearingsTellLookAlikesApart) {
  std::vector<std::string> rows(24, "#" + std::string(22, '_') + "#");
  rows[1] = "#TH___T____T____T_____T#";
  rows[22] = "#T______T______T______T#";
  Stage stage(test::draw_map(rows, 16));
  Player& viewer = stage.add(test::kRed, {200, 190});
  EXPECT_EQ(Perceiver(stage.map).see(stage.frame()).play.position, std::nullopt);
  for (int station = 0; station < 9; ++station) viewer.tasks.push_back({station});
  const auto position = Perceiver(stage.map).see(stage.frame(), WorldPos{150, 220}).play.position;
  EXPECT_LE(chebyshev(position.value() - viewer.motion.position), 3) << "the prediction was 50 off";
}

TEST(Localize, RelocksOnTheVeryFrameAfterAVentAMeetingOrDroppedFrames) {
  Stage stage(test::petrel());
  WorldPos& at = stage.add(test::kRed).motion.position;
  Perceiver perceiver(stage.map);
  for (const Vent& vent : stage.map->source.vents) {
    for (const Offset dropped : {Offset{0, 0}, {3, 0}, {-9, 2}}) {
      at = vent.area.center() + dropped;
      EXPECT_EQ(perceiver.see(stage.frame()).play.position, at);
    }
    stage.state.phase = Screen::kVoting;
    EXPECT_EQ(perceiver.see(stage.frame()).screen, Screen::kVoting);
    stage.state.phase = Screen::kPlaying;
  }
}

TEST(Localize, RivalViewReachesPastTheMapsEdgeOnAnySide) {
  Stage stage(test::draw_map(std::vector<std::string>(10, "....H.T..."), 16));
  Player& viewer = stage.add(test::kNavy);
  for (const bool alive : {true, false}) {
    viewer.alive = alive;
    for (const Offset side : kCompass) {
      viewer.motion.position = stage.map->source.bounds().clamp(WorldPos{80, 80} + side * 100);
      EXPECT_EQ(Perceiver(stage.map).see(stage.frame()).play.position, viewer.motion.position);
    }
  }
}

TEST(Localize, RivalRadarDotsTextAndACrowdCoverTheView) {
  Stage stage(test::petrel());
  const MapSource& map = stage.map->source;
  for (int slot = 0; slot < kMaxPlayers; ++slot)
    stage.add(kSlotColors[slot], map.spawn_point(slot, kMaxPlayers));
  for (int station = 0; station < 8; ++station) stage.state.players[0].tasks.push_back({station * 5});
  Picture picture = stage.picture();
  map.art.font.draw(picture, {10, 100}, "AN OVERLAY WE DO NOT KNOW", kInk);
  Perceiver perceiver(stage.map);
  const PlayView& view = perceiver.see(Stage::packed(picture)).play;
  EXPECT_EQ(view.position, map.spawn_point(0, kMaxPlayers));
  EXPECT_GE(view.players.size(), 14);
  EXPECT_GE(view.radar.size(), 7);
}

// Scenes that no recording has: any place, any colours, heaps of players and bodies, and no frame before.
struct RandomScenes {
  int frames = 0, exact = 0, wrong = 0, drawn = 0, reported = 0, reported_wrongly = 0, wrong_counters = 0;

  void play(const SharedMap& map, int count) {
    const std::vector<WorldPos> floor = test::pixels_in(map->floor);
    Random random(count);
    Perceiver perceiver(map);
    for (int i = 0; i < count; ++i) {
      Stage stage(map);
      const WorldPos at = floor[random.below(static_cast<int>(floor.size()))];
      const std::vector<Figure> figures = fill(stage, at, random);
      const Frame menu = Stage(map, Screen::kLobby).frame();
      perceiver.see(menu);
      const PlayView& view = perceiver.see(stage.frame()).play;
      ++frames;
      wrong_counters += view.tasks_left && view.tasks_left != stage.state.tasks_left() ? 1 : 0;
      if (!view.position) continue;
      ++(view.position == at ? exact : wrong);
      drawn += static_cast<int>(figures.size());
      for (const auto* list : {&view.players, &view.bodies}) {
        for (const Figure& figure : *list)
          ++(std::ranges::count(figures, figure) != 0 ? reported : reported_wrongly);
      }
    }
  }

  static std::vector<Figure> fill(Stage& stage, WorldPos at, Random& random) {
    std::vector<Color> colors(kSlotColors.begin(), kSlotColors.end());
    random.shuffle(colors);
    stage.state.tick = random.below(30);
    Player& viewer = stage.add(colors[0], at);
    viewer.alive = random.below(3) != 0;
    viewer.flipped = random.below(2) == 0;
    viewer.role = random.below(4) == 0 ? Role::kImposter : Role::kCrew;
    for (int k = 0; k < 8 && viewer.role == Role::kCrew; ++k)
      viewer.tasks.push_back({3 * k + random.below(3)});

    std::vector<Figure> figures;
    const int spread = random.between(20, 70);
    for (int k = random.below(10); k > 0; --k) {
      const WorldPos p = at + Offset{random.between(-spread, spread), random.between(-spread, spread)};
      if (!stage.map->floor.at(p) || p == at) continue;
      const int kind = random.below(4);
      if (kind == 0) {
        stage.state.bodies.push_back({colors[k], p});
      } else {
        Player& other = stage.add(colors[k], p);
        other.alive = kind != 1;
        other.flipped = random.below(2) == 0;
      }
      const bool shows = viewer.alive ? kind != 1 && kViewport.sees(stage.map->scenery.sight(), at, p)
                                      : play::view_from(at).contains(p);
      if (shows) figures.push_back({colors[k], p, kind == 1});
    }
    return figures;
  }

  void expect(double least_exact) const {
    EXPECT_EQ(wrong, 0);
    EXPECT_EQ(wrong_counters, 0);
    EXPECT_GE(exact, least_exact * frames);
    EXPECT_GE(reported, 0.98 * drawn);
    EXPECT_LE(reported_wrongly, 0.002 * reported);
    fmt::print("exact {} of {}; figures {} of {}, and {} wrong\n", exact, frames, reported, drawn,
               reported_wrongly);
  }
};

constexpr int kScenes = 3000;

TEST(Localize, LocksColdAnywhereOnOurShip) {
  RandomScenes scenes;
  scenes.play(test::petrel(), kScenes);
  scenes.expect(0.999);
}

TEST(Localize, LocksColdAnywhereOnTheSkeld) {
  REQUIRE_GAME_DATA();
  RandomScenes scenes;
  scenes.play(test::skeld(), kScenes);
  scenes.expect(0.999);
}

TEST(Localize, IsNeverWrongOnVanta9) {
  REQUIRE_GAME_DATA();
  RandomScenes scenes;
  scenes.play(test::vanta9(), kScenes);
  scenes.expect(0.9);
}

TEST(MapRecognizer, FindsTheMapThatDrewTheFramesOrSaysThatNoneDid) {
  Stage stage(test::petrel());
  stage.add(test::kRed, stage.map->source.home);
  MapRecognizer among_several({plain_corridor(), test::petrel()});
  EXPECT_EQ(among_several.see(stage.frame()).play.position, stage.map->source.home);
  EXPECT_EQ(among_several.map(), test::petrel());

  MapRecognizer wrong_ground({plain_corridor()});
  EXPECT_EQ(wrong_ground.see(stage.frame()).screen, Screen::kPlaying);
  EXPECT_EQ(wrong_ground.observation().play.position, std::nullopt);
  EXPECT_EQ(wrong_ground.mismatch(1), MapRecognizer::Mismatch::kGround);
  EXPECT_EQ(wrong_ground.mismatch(2), MapRecognizer::Mismatch::kNone);
}

TEST(MapRecognizer, ReadsNothingIntoNoiseOrAFlatColour) {
  MapRecognizer eyes({test::petrel(), plain_corridor()});
  Random random(1);
  Frame frame;
  for (int i = 0; i < 48; ++i) {
    for (std::uint8_t& byte : frame)
      byte = static_cast<std::uint8_t>(i < kColorCount ? i * 17 : random.next());
    EXPECT_EQ(eyes.see(frame).screen, Screen::kUnknown) << i;
  }
  EXPECT_EQ(eyes.mismatch(48), MapRecognizer::Mismatch::kArt);
}

}  // namespace
}  // namespace crewpilot::among_them
