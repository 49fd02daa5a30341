// What perception relies on in our own sprites, font and backdrop.
#include <gmock/gmock.h>

#include <set>

#include "game/among_them/layout.h"
#include "maps/builtin/builtin.h"

namespace crewpilot {
namespace {

using ::testing::AnyOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::Lt;
using ::testing::Not;

constexpr ScreenRect kCell{0, 0, Sprite::kSize, Sprite::kSize};

int count(const Sprite& sprite, Color color, ScreenRect area = kCell) {
  int total = 0;
  area.for_each([&](ScreenPos p) { total += sprite.at({p.x, p.y}) == color ? 1 : 0; });
  return total;
}

int opaque(const Sprite& sprite) { return Sprite::kSize * Sprite::kSize - count(sprite, kClear); }

int differences(const Sprite& a, const Sprite& b) {
  int total = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) total += a.pixels[i] != b.pixels[i] ? 1 : 0;
  return total;
}

std::size_t color_count(const Sprite& sprite) {
  std::set<Color> colors(sprite.pixels.begin(), sprite.pixels.end());
  colors.erase(kClear);
  return colors.size();
}

TEST(BuiltinArt, SpritesUseOnlyThePalette) {
  const Art art = builtin_art();
  for (const Sprite& s : {art.player, art.body, art.ghost, art.kill_icon, art.task_icon, art.ghost_icon}) {
    EXPECT_THAT(s.pixels, Each(AnyOf(Lt(kColorCount), kClear)));
    EXPECT_GE(color_count(s), 2U);
  }
}

TEST(BuiltinArt, AnyCornerOfThePlayerShowsItsColour) {
  const Sprite player = builtin_art().player;
  EXPECT_GE(count(player, Sprite::kTint), 25);
  EXPECT_GE(count(player, Sprite::kShade), 4);
  for (const ScreenRect quadrant : {ScreenRect{0, 0, 6, 6}, {6, 0, 6, 6}, {0, 6, 6, 6}, {6, 6, 6, 6}}) {
    EXPECT_GE(count(player, Sprite::kTint, quadrant), 4) << quadrant.x << "," << quadrant.y;
  }
}

TEST(BuiltinArt, ThePlayerStandsOnItsOwnPixelAndFacesOneWay) {
  const Sprite player = builtin_art().player;
  EXPECT_NE(player.at(among_them::play::kSpriteOffset * -1), kClear);
  EXPECT_EQ(count(player, kClear, {2, 11, 8, 1}), 0);
  for (Color color = 0; color < kColorCount; ++color) {
    EXPECT_GE(differences(player.tinted(color), player.tinted(color).mirrored()), 20) << int{color};
  }
}

TEST(BuiltinArt, FiguresShowOnAGroundOfTheirOwnColour) {
  const Art art = builtin_art();
  for (const Sprite& figure : {art.player, art.body, art.ghost}) {
    EXPECT_GE(count(figure, Sprite::kTint), 20);
    for (Color color = 0; color < kColorCount; ++color) {
      EXPECT_GE(opaque(figure) - count(figure.tinted(color), color), 12) << int{color};
    }
  }
}

TEST(BuiltinArt, TheLivingTheDeadAndGhostsLookDifferent) {
  const Art art = builtin_art();
  for (Color color = 0; color < kColorCount; ++color) {
    SCOPED_TRACE(int{color});
    EXPECT_GE(differences(art.player.tinted(color), art.body.tinted(color)), 50);
    EXPECT_GE(differences(art.player.tinted(color), art.ghost.tinted(color)), 50);
    EXPECT_GE(differences(art.body.tinted(color), art.ghost.tinted(color)), 50);
  }
}

TEST(BuiltinArt, TheKillIconIsRecognisableWhileCoolingDown) {
  const Sprite icon = builtin_art().kill_icon;
  EXPECT_GE(color_count(icon.shadowed()), 2U);
  EXPECT_GT(differences(icon, icon.shadowed()), opaque(icon) * 3 / 4);
}

TEST(BuiltinFont, EveryGlyphCanBeToldFromTheOthers) {
  const Font font = builtin_art().font;
  EXPECT_EQ(std::set(font.glyphs.begin(), font.glyphs.end()).size(), 95U);
  EXPECT_EQ(font.glyph(' '), (Font::Glyph{0, 0}));
  for (char c = '!'; c <= Font::kLast; ++c) {
    SCOPED_TRACE(c);
    EXPECT_FALSE(font.glyph(c).empty());
    EXPECT_THAT(font.glyph(c), Not(Contains(0)));
    EXPECT_THAT(font.glyph(c), Each(Lt(1 << Font::kHeight)));
  }
}

TEST(BuiltinFont, FitsTheScreens) {
  const Font font = builtin_art().font;
  for (char digit = '0'; digit <= '9'; ++digit) EXPECT_EQ(font.glyph(digit).size(), 3U) << digit;
  EXPECT_LE(font.width("SKIP"), 28);
  EXPECT_LE(font.width("CREW"), 40);
}

TEST(BuiltinBackdrop, CannotBeTakenForTextGaugesOrVotes) {
  const Picture backdrop = builtin_art().backdrop;
  EXPECT_THAT(backdrop.pixels,
              Each(Not(AnyOf(among_them::kInk, among_them::kBarFull, among_them::kBarEmpty))));
  EXPECT_THAT(std::vector(backdrop.row(0), backdrop.row(49)), Each(AnyOf(0, 12)));
  const auto decorated = kScreenSize * kScreenSize - std::ranges::count(backdrop.pixels, 0);
  EXPECT_GT(decorated, 0);
  EXPECT_LT(decorated, kScreenSize * kScreenSize / 10);
}

}  // namespace
}  // namespace crewpilot
