// The sprites and the backdrop.
#include "base/random.h"
#include "maps/builtin/builtin.h"
#include "maps/builtin/ink.h"
#include "maps/builtin/sheet.h"

namespace crewpilot {
namespace builtin {
namespace {

// A tracked robot, its wreck and its ghost. 3 is the tint and 9 its shade. The aerial, eyes and tracks
// keep their colours, so a black robot shows on black; the tint reaches every quadrant, so any corner of
// one tells whose it is.
constexpr std::string_view kRobots = R"(
.070........ ............ ....7777....
.0100000000. .........e.. ............
.03333333330 ......1...e. ..11111111..
019332232230 .7...1...... .1333333331.
019332032030 .01...1..... .1333003001.
.09333333330 .0000000000. .1333e03e01.
..000110000. 033333333330 .1933333331.
..09333330.. 030303303030 ..19333331..
.0193373310. 133033330331 1..1933331..
.0093333300. 030303303030 1119333311..
.0151515110. 099999999990 .1999311....
..00000000.. .0151005150. ..1111......
)";

// A lightning bolt for the kill, a spanner for a task, and a ghost's face.
constexpr std::string_view kIcons = R"(
.9999999999. ......0000.. ....7777....
933333322339 .....0bbb0.. ............
933333227339 ....0bbb0.00 .1111111111.
933332273339 ....0bb0.0b0 1eeeeeeeeee1
933322733339 ....0bbb0bb0 1ee00ee00ee1
933222222739 ...0bbbbbba0 1ee00ee00ee1
933777227339 ..0bbbaaaa0. 1eeeeeeeeee1
933332273339 .0bbba0000.. 1eeee00eeee1
933322733339 0bbba0...... 1eeeeeeeeee1
933327333339 0b0a0....... 1e11e11e11e1
933373333339 0aa0........ 11..1..1..11
.9999999999. .00......... ............
)";

Sprite sprite_of(const Image& image) {
  Sprite sprite;
  std::ranges::copy(image.pixels, sprite.pixels.begin());
  return sprite;
}

// The vote screen's one-pixel marks lie above this row, and may be of any colour. Only navy, which the
// game itself pairs with black there, is used behind them.
constexpr int kMarksEnd = 49;

Picture make_backdrop() {
  Picture picture;
  Random random(7);
  for (int star = 0; star < 70; ++star) {
    const ScreenPos p{random.below(kScreenSize), random.below(kScreenSize)};
    // The top rows stay empty: a stray navy pixel there would look like a navy player's vote.
    if (p.y >= kMarksEnd) picture.put(p, star % 4 == 0 ? kSlate : kNavy);
  }
  // The limb of a planet, thinning out towards its night side.
  constexpr ScreenPos kPlanet{124, 158};
  kScreen.for_each([&](ScreenPos p) {
    const std::int64_t r2 = length_squared(p - kPlanet);
    if (r2 > 62 * 62) return;
    const bool dusk = r2 > 53 * 53 ? (p.x + p.y) % 2 == 0 : r2 > 46 * 46 && p.x % 2 + p.y % 2 == 0;
    picture.put(p, r2 > 59 * 59 || dusk ? kNavy : kBlack);
  });
  return picture;
}

}  // namespace
}  // namespace builtin

Art builtin_art() {
  using builtin::sprite_of;
  const std::vector<Image> robots = builtin::read_sheet(builtin::kRobots);
  const std::vector<Image> icons = builtin::read_sheet(builtin::kIcons);
  return {.player = sprite_of(robots[0]),
          .body = sprite_of(robots[1]),
          .ghost = sprite_of(robots[2]),
          .kill_icon = sprite_of(icons[0]),
          .task_icon = sprite_of(icons[1]),
          .ghost_icon = sprite_of(icons[2]),
          .font = builtin::make_font(),
          .backdrop = builtin::make_backdrop()};
}

}  // namespace crewpilot
