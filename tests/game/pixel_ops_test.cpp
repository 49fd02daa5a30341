#include "game/bitscreen/pixel_ops.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "base/random.h"

namespace crewpilot {
namespace {

// Runs on each instruction set that this machine has, and on the portable fallback.
class PixelOps : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override {
    hwy::SetSupportedTargetsForTest(GetParam());
    Random random(7);
    for (std::uint8_t& both : ground_) both = static_cast<std::uint8_t>(random.below(256));
    kScreen.for_each([&](ScreenPos p) {
      const std::array choices{looks_.lit(p), looks_.shadowed(p), static_cast<Color>(random.below(16))};
      picture_.put(p, choices[random.below(3)]);
      other_.put(p, choices[random.below(3)]);
    });
  }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  template <class Predicate>
  static ScreenMask where(Predicate&& holds) {
    ScreenMask mask;
    kScreen.for_each([&](ScreenPos p) {
      if (holds(p)) mask.set(p);
    });
    return mask;
  }
  template <class Row>
  static ScreenMask by_rows(Row&& row) {
    ScreenMask mask;
    for (int y = 0; y < kScreenSize; ++y) mask.rows[y] = row(y);
    return mask;
  }

  static constexpr std::size_t kStride = 151;  // Rows start at every alignment.
  std::array<std::uint8_t, kStride * kScreenSize> ground_{};
  Looks looks_{ground_.data() + 3, kStride};
  Picture picture_, other_;
};

TEST_P(PixelOps, ComparesRowsAsPixelByPixel) {
  EXPECT_EQ(by_rows([&](int y) { return differing(picture_.row(y), other_.row(y)); }),
            where([&](ScreenPos p) { return picture_.at(p) != other_.at(p); }));
  EXPECT_EQ(by_rows([&](int y) { return matching(picture_.row(y), 9); }),
            where([&](ScreenPos p) { return picture_.at(p) == 9; }));
}

TEST_P(PixelOps, FindsWhatIsNotTheMapAsPixelByPixel) {
  const ScreenMask neither = where(
      [&](ScreenPos p) { return picture_.at(p) != looks_.lit(p) && picture_.at(p) != looks_.shadowed(p); });
  EXPECT_EQ(by_rows([&](int y) { return unlike_either(picture_, looks_, y); }), neither);
  ScreenMask found;
  find_unlike(picture_, looks_, true, found);
  EXPECT_EQ(found, neither);
  find_unlike(picture_, looks_, false, found);
  EXPECT_EQ(found, where([&](ScreenPos p) { return picture_.at(p) != looks_.lit(p); }));
}

TEST_P(PixelOps, ComposesAsPixelByPixel) {
  const ScreenMask lit = where([&](ScreenPos p) { return other_.at(p) < 8; });
  compose(looks_, lit, picture_);
  EXPECT_EQ(where([&](ScreenPos p) {
              return picture_.at(p) != (lit.at(p) ? looks_.lit(p) : looks_.shadowed(p));
            }).count(),
            0);
}

TEST_P(PixelOps, PacksTheLeftPixelInTheLowNibble) {
  Frame want;
  for (std::size_t i = 0; i < want.size(); ++i) {
    want[i] = static_cast<std::uint8_t>(picture_.pixels[2 * i] + 16 * picture_.pixels[2 * i + 1]);
  }
  Frame frame;
  pack(picture_, frame);
  EXPECT_EQ(frame, want);
  unpack(want, other_);
  EXPECT_EQ(other_, picture_);
}

INSTANTIATE_TEST_SUITE_P(On, PixelOps, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& test) { return std::string(hwy::TargetName(test.param)); });

}  // namespace
}  // namespace crewpilot
