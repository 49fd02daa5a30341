// Finding the way with no baked map, or with no position.
#include <gmock/gmock.h>
#include <set>

#include "game/buttons.h"
#include "nav/exploring/explorer.h"
#include "nav/exploring/prober.h"
#include "perception/grid_fusion.h"
#include "tests/support/maps.h"
#include "tests/support/plan.h"
#include "tests/support/walker.h"

namespace crewpilot {
namespace {

// A cup that opens toward the start, a gap too narrow for the body, and the true way round by the south.
const std::vector<std::string>& room() {
  static const std::vector<std::string> rows = {
      "########################################",  //
      "#......................#...............#",  //
      "#......................#...............#",  //
      "#...........######.....#...............#",  //
      "#................#.....................#",  //
      "#................#.....#...............#",  //
      "#................#.....#...............#",  //
      "#................#.....#......###......#",  //
      "#...........######.....#......###......#",  //
      "#......................#...............#",  //
      "#......................#...............#",  //
      "#......................#...............#",  //
      "#......................................#",  //
      "#......................................#",  //
      "#......................................#",  //
      "########################################",
  };
  return rows;
}
constexpr int kScale = 5;

// One dot for each 10x10 pixels, and an obstacle shows only if it covers that square's corner.
Minimap coarse_minimap(const Bitmap& ground) {
  Minimap minimap{ground.bounds(), ground.width() / 10, ground.height() / 10, {}};
  Rect{0, 0, minimap.columns, minimap.rows}.for_each([&](WorldPos dot) {
    minimap.dots.push_back(ground.at({dot.x * 10 + 5, dot.y * 10 + 5}) ? Minimap::Dot::kNothing
                                                                       : Minimap::Dot::kObstacle);
  });
  return minimap;
}

TEST(UnknownGround, ASevenBySevenBodyCrossesARoomRevealedByAViewportAndAMinimap) {
  for (const int delay : {0, 3}) {
    test::Walker walker(std::make_shared<const Map>(), {10, 26}, delay, {7, 7});
    walker.ground = test::ground_of(room(), kScale).floor;
    Overlay& overlay = walker.navigator.overlay();
    const Minimap minimap = coarse_minimap(walker.ground);
    std::set<int> extents;
    walker.look = [&] {
      const auto pixel = [&](WorldPos p) {
        return walker.ground.at(p) ? Occupancy::kFree : Occupancy::kWall;
      };
      fuse_viewport(overlay, walker.footprint.at(walker.body.position).grown(14), pixel, walker.ticks());
      EXPECT_TRUE(walker.ticks() > 0 || overlay.at(to_cell({180, 26})).state == Occupancy::kUnknown);
      ASSERT_TRUE(fuse_minimap(overlay, minimap, walker.ticks()));
      extents.insert(overlay.revision());
    };
    const Goal goal{1, {{176, 16, 8, 8}}};
    ASSERT_EQ(walker.walk(goal), Progress::kArrived);
    EXPECT_LT(walker.ticks(), 220);
    EXPECT_GT(extents.size(), 20) << "the grid grew bit by bit";
    EXPECT_GT(walker.navigator.plans_made(), 1);

    int wrong = 0;
    const Grid truth = Grid::from_floor(walker.ground).value();
    truth.bounds().for_each([&](Cell c) {
      wrong += overlay.at(c).source >= Evidence::kBump && overlay.at(c).state != truth.at(c) ? 1 : 0;
    });
    EXPECT_EQ(wrong, 0);
  }
}

TEST(UnknownGround, PlansThroughTheUnknownAndRoundWhatIsRemembered) {
  const Map nothing;
  Overlay overlay;
  cells_of({-500, -540, 4, 80}).for_each([&](Cell c) {
    overlay.record(c, Occupancy::kWall, Evidence::kViewport, 0);
  });
  const Route route = plan({&nothing, &overlay, {7, 7}}, {-540, -500}, Region::disc({-460, -500}, 2)).value();
  EXPECT_THAT(route.length(), testing::AllOf(testing::Gt(80), testing::Lt(110)));
}

TEST(UnknownGround, ExploresUnknownThenStaleThenRandomPlaces) {
  const std::vector<WorldPos> sweep = {{10, 10}, {30, 10}, {30, 30}, {10, 30}};
  Explorer explorer(sweep, 100);
  Random random(1);
  const auto next = [&](int tick) {
    return explorer.next(tick, random,
                         [](int place) { return place == 3 ? std::nullopt : std::optional(place); });
  };
  explorer.looked_at(Rect::around(sweep[0], 1), 0);
  EXPECT_EQ(next(500), 1);
  explorer.looked_at({20, 0, 20, 40}, 500);
  EXPECT_EQ(next(500), 0);
  explorer.looked_at({0, 0, 40, 40}, 500);
  std::set<int> chosen;
  for (int i = 0; i < 50; ++i) chosen.insert(next(500).value());
  EXPECT_THAT(chosen, testing::ElementsAre(0, 1, 2));
}

TEST(Probing, MovesAreShortAndVaried) {
  Prober prober;
  Random random(1);
  FreeRays open;
  open.fill(60);
  std::set<int> masks;
  for (int tick = 0; tick < 60; ++tick) masks.insert(Buttons::toward(prober.step(open, random)).mask());
  EXPECT_GE(masks.size(), 3);
  EXPECT_FALSE(masks.contains(0));
}

TEST(Probing, TurnsTowardTheLongerFreeRay) {
  // East first, and then clockwise.
  EXPECT_EQ(turn_to_free(0, {9, 50, 50, 50, 50, 50, 50, 50}), 0);
  EXPECT_EQ(turn_to_free(0, {2, 10, 50, 50, 50, 50, 50, 20}), 7);
  EXPECT_EQ(turn_to_free(0, {2, 2, 30, 50, 50, 50, 10, 2}), 2);
  EXPECT_EQ(turn_to_free(0, {2, 2, 2, 9, 50, 9, 2, 2}), 4);
}

}  // namespace
}  // namespace crewpilot
