#include <gtest/gtest.h>

#include "base/random.h"
#include "perception/among_them/perceiver.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

void expect_no_body_in_heaps(const SharedMap& map) {
  Random random(1);
  Perceiver eyes(map);
  int bodies = 0;
  for (int heap = 0; heap < 400; ++heap) {
    test::Stage stage(map);
    for (int slot = 0; slot < 5; ++slot) {
      const WorldPos at = map->source.spawn_point(0, 8) + Offset{random.below(5), random.below(4)};
      stage.add(kSlotColors[slot], at).flipped = random.below(2) == 0;
    }
    bodies += static_cast<int>(eyes.see(stage.frame()).play.bodies.size());
  }
  EXPECT_EQ(bodies, 0);
}

TEST(Heap, OfPlayersHidesNoBody) { expect_no_body_in_heaps(test::petrel()); }

TEST(Heap, OfTheGamesOwnPlayersHidesNoBody) {
  REQUIRE_GAME_DATA();
  expect_no_body_in_heaps(test::skeld());
}

}  // namespace
}  // namespace crewpilot::among_them
