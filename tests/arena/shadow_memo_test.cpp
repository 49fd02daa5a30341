#include <gtest/gtest.h>

#include "tests/support/maps.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

TEST(ShadowMemo, ChangesNoFrameAsAViewerStandsMovesAndDies) {
  test::Stage stage(test::petrel());
  Player& viewer = stage.add(test::kRed);
  const WorldPos start = stage.map->source.spawn_point(0, 8);
  ShadowMemo memo;
  for (const auto& [step, alive] :
       {std::pair{0, true}, {0, true}, {3, true}, {3, false}, {6, false}, {6, true}}) {
    viewer.motion.position = start + Offset{step, 0};
    viewer.alive = alive;
    Picture picture;
    render(*stage.map, stage.rules, stage.state, &viewer, picture, &memo);
    EXPECT_EQ(picture, stage.picture()) << step << alive;
  }
}

}  // namespace
}  // namespace crewpilot::among_them
