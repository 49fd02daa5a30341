#include <gtest/gtest.h>

#include "base/files.h"
#include "base/random.h"
#include "game/among_them/layout.h"
#include "game/bitscreen/sight.h"
#include "game/buttons.h"
#include "game/physics.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/stage.h"

namespace crewpilot {
namespace {

TEST(Buttons, CannotHoldTheBitThatRestartsTheMatch) {
  for (unsigned mask = 0; mask < 512; ++mask) EXPECT_EQ(Buttons::from_mask(mask).mask(), mask % 128);
  EXPECT_EQ((kLeft | kRight | kUp).direction(), (Offset{0, -1}));
  for (const Offset d : kCompass) EXPECT_EQ(Buttons::toward(d * 5).direction(), d);
}

TEST(Frame, HasTheLeftPixelInTheLowNibble) {
  Frame frame{};
  frame[64] = 0x7a;
  Picture picture;
  unpack(frame, picture);
  EXPECT_EQ(picture.at({0, 1}), 10);
  EXPECT_EQ(picture.at({1, 1}), 7);
  EXPECT_EQ(test::Stage::packed(picture), frame);
}

TEST(ScreenMask, TransposesEveryPixel) {
  Random random(1);
  ScreenMask mask;
  kScreen.for_each([&](ScreenPos p) {
    if (random.below(2) == 0) mask.set(p);
  });
  const ScreenMask turned = mask.transposed();
  int wrong = 0;
  kScreen.for_each([&](ScreenPos p) { wrong += turned.at({p.y, p.x}) != mask.at(p) ? 1 : 0; });
  EXPECT_EQ(wrong, 0);
}

TEST(Bitmap, ReadsRunsAcrossWordsAndEdges) {
  const Bitmap bitmap = test::random_floor(130, 60, 2);
  for (int x = -70; x < 140; ++x) {
    std::uint64_t want = 0;
    for (int i = 0; i < 64; ++i) want |= std::uint64_t{bitmap.at({x + i, 50})} << i;
    ASSERT_EQ(bitmap.run({x, 50}), want) << x;
  }
}

TEST(Sight, ShadowCastingAgreesWithWalkingEveryRay) {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    // Thin walls, or dust that splits the light into hundreds of beams. Viewers may stand in walls.
    const Bitmap open = test::random_floor(160, trial, trial);
    const Sight sight(Bitmap::from(160, 160, [&](WorldPos p) {
      return trial % 3 == 0 ? random.below(20 + 4 * trial) == 0 : !open.at(p);
    }));
    const WorldPos viewer{random.below(160), random.below(160)};
    const ScreenMask visible = sight.visible_from(viewer);
    int wrong = 0;
    kScreen.for_each([&](ScreenPos p) {
      wrong +=
          visible.at(p) != sight.is_clear(viewer, to_world(p, among_them::play::camera_for(viewer))) ? 1 : 0;
    });
    EXPECT_EQ(wrong, 0) << "trial " << trial;
  }
}

TEST(Physics, SlidesPastABumpAndKeepsItsVelocityAtAWall) {
  const Map map = test::ground_of({"....#", ".#..#", "....#"});
  const auto can_stand = [&](WorldPos p) { return map.floor.at(p); };
  Motion motion{{0, 1}, {704, 0}};
  step_motion({}, motion, {1, 0}, can_stand);
  EXPECT_EQ(motion, (Motion{{2, 0}, {704, 0}, {192, 0}}));
  step_motion({}, motion, {1, 0}, can_stand);
  EXPECT_EQ(motion, (Motion{{3, 0}, {704, 0}, {0, 0}}));
}

TEST(Physics, StopsAGhostAtTheEdgeOnThatAxisOnly) {
  Motion motion{{1, 5}, {-704, 704}};
  step_flight({}, motion, {-1, 1}, {0, 0, 20, 20});
  EXPECT_EQ(motion, (Motion{{0, 7}, {0, 704}, {0, 192}}));
}

TEST(Files, AreReplacedThroughALinkAndKeepTheirPermissions) {
  namespace fs = std::filesystem;
  const test::TempDir folder;
  const fs::path link = folder.path() / "link", file = folder.path() / "file";
  fs::create_symlink("file", link);
  ASSERT_TRUE(replace_file(link, "first"));
  fs::permissions(file, fs::perms::owner_all);
  ASSERT_TRUE(replace_file(link, "second"));
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(read_file(file, 100).value(), "second");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);

  fs::create_symlink("ring", folder.path() / "ring");
  EXPECT_EQ(replace_file(folder.path() / "ring", "x").error().kind, Error::Kind::kBadInput);
}

TEST(Files, ReplacesWholeOrNotAtAll) {
  const test::TempDir folder;
  const auto file = folder.write("é a.txt", "old");
  ASSERT_TRUE(replace_file(file, "new"));
  EXPECT_EQ(read_file(file, 100).value(), "new");
  EXPECT_FALSE(read_file(file, 2));
  EXPECT_FALSE(replace_file(folder.path() / "missing" / "b", "x"));
  EXPECT_FALSE(replace_file(folder.path(), "x"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  EXPECT_EQ(printable("a\n\x1b[2Jbcdef", 8), "a  [2Jbc...");
}

}  // namespace
}  // namespace crewpilot
