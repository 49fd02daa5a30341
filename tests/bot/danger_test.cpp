// In both games, the dangers that a policy gives reach the planner.
#include <gtest/gtest.h>

#include "bot/among_them/policy_bot.h"
#include "tests/bot/persephone/staged_game.h"
#include "tests/support/maps.h"
#include "tests/support/stage.h"

namespace crewpilot {
namespace {

bool route_enters(const Route& route, Region region) {
  for (std::size_t i = 1; i < route.corners.size(); ++i) {
    if (!trace_line(route.corners[i - 1].at, route.corners[i].at,
                    [&](WorldPos p) { return !region.contains(p); }))
      return true;
  }
  return false;
}

class WaryCrew final : public among_them::Policy {
 public:
  explicit WaryCrew(const std::vector<Danger>& dangers) : dangers_(dangers) {}
  among_them::Intent decide(const among_them::Situation& now) override {
    return {.goal = among_them::station_goal(now.map, 0), .why = {"walk", "a test"}, .dangers = dangers_};
  }
  among_them::Ballot vote(const among_them::Situation& /*now*/) override { return {}; }

 private:
  const std::vector<Danger>& dangers_;
};

TEST(Danger, APolicyBendsARouteInAmongThem) {
  const SharedMap map = test::draw_map({"..........", "H........T", ".########.", ".........."}, 24);
  std::vector<Danger> dangers;
  among_them::PolicyBot bot(
      {map}, [&](among_them::Role) { return std::make_unique<WaryCrew>(dangers); }, 1);
  test::Stage stage(map);
  stage.add(test::kRed, {12, 36});
  const Region hall = Region::disc({120, 24}, 30);
  const auto takes_the_hall = [&] {
    bot.observe(stage.frame());
    bot.act();
    return route_enters(*bot.navigator().route(), hall);
  };
  EXPECT_TRUE(takes_the_hall());
  dangers = {{hall, 10}};
  EXPECT_FALSE(takes_the_hall());
}

TEST(Danger, APolicyBendsARouteInPersephone) {
  using namespace persephone;
  for (const int detour : {0, 20}) {
    const Region middle = Region::disc({50, 50}, 12);
    std::optional<bool> enters;
    const Decide cross = [&](const Situation& now) {
      if (const Route* route = now.navigator.route();
          route != nullptr && now.navigator.motion().now().position.x < 20)
        enters = route_enters(*route, Region::disc({50, 50}, 9));  // It may graze the edge.
      return Intent{.why = {"walk", "a test"},
                    .goal = Goal{1, Region::disc({80, 80}, 4)},
                    .dangers = {{middle, detour}}};
    };
    StagedGame scene("011111", {0, 1}, [&](int player, std::uint64_t seed) {
      return player == 0 ? scripted(cross, seed) : bot_with("idle", seed);
    });
    scene.state().rooms[0].obstacles.clear();
    scene.state().players[0].motion = {{15, 15}};
    for (int tick = 0; tick < 100 && !enters; ++tick) scene.match.step();
    EXPECT_EQ(enters, detour == 0);
  }
}

}  // namespace
}  // namespace crewpilot
