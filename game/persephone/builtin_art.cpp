// Our own font and shapes. '#' is ink or fill, and 'o' is outline.
#include "game/persephone/art.h"

namespace crewpilot::persephone {
namespace {

// clang-format off
constexpr std::array<std::string_view, Font::kHeight> kLetters = {
    ".## ##. .## ##. .## .## .## #.. .## .## #.. #.. ### ##. .## ##. .#. ##. .## ### #.# #.# #.# #.# #.# ###",
    "#.# ##. #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ### #.# #.# #.# #.# #.# #.. .#. #.# #.# #.# .#. #.# ..#",
    "#.# ### #.. #.# ### ### #.. ### .#. ..# ##. #.. ### #.# #.# #.# #.# #.# ### .#. #.# #.# ### .#. .## .#.",
    "### #.# #.# #.# #.. #.. #.# #.# .#. ..# ##. #.. #.# #.# #.# ##. ##. ##. ..# .#. #.# ##. ### #.# ..# ##.",
    "#.# ### .## ### .## #.. ### #.# ##. ##. #.# .## #.# #.# ##. #.. .## #.# ##. .## .## #.. ### #.# ##. ###",
};
constexpr std::array<std::string_view, Font::kHeight> kDigitsAndSigns = {
    ".#. ..# ##. ### #.. ### .#. ### .## ##. ... .## ##. ..# ... ... ... ..# .#. .## ##. ... ...",
    "#.# .## ..# ..# #.# #.. #.. ..# #.# #.# .#. .## ..# .#. ... ... ... .## ### .#. .#. ..# #..",
    "### ..# .## .#. #.# .#. ##. .#. .#. .## ... .#. .#. ... ... .#. .## .#. #.# .#. .#. ##. .##",
    "#.# ..# #.. ..# ### ..# #.# #.. #.# ..# ... ... ... ... ... .#. ... ##. ... .#. .#. ..# #..",
    ".#. ..# ### ##. ..# ### .## #.. ##. .#. .#. .#. #.. ... ##. #.. ... #.. ... .## ##. ... ...",
};
constexpr std::array<std::string_view, Shape::kSize> kShapes = {
    "..ooo.. .ooooo. .o..... ...o... ...o... ...o... .oo.oo. .oo.oo. .ooo... ....oo. .ooooo. ..ooo..",
    ".o###o. o#####o o#o.... ..o#o.. .oo#oo. .oo#oo. o##o##o o##o##o o###o.. ..oo##o o#####o .o###o.",
    "o#o###o o#####o o##o... .o#o#o. o#####o o#####o .o###o. o#####o .oo##o. .o##oo. .o#o#o. o#ooo#o",
    "o#####o o##o##o o###o.. o##o##o .o###o. .oo#oo. ..o#o.. o#####o ...o##o o#####o ..o#o.. o#o.o#o",
    "o#####o o#####o o####o. .o#o#o. .o#o#o. ..o#o.. .o###o. o####o. .oo###o .oo##o. .o###o. o#ooo#o",
    ".o###o. o#####o o#####o ..o#o.. o#o.o#o .o###o. o##o##o .o##o.. o####o. o##oo.. o#####o .o###o.",
    "..ooo.. .ooooo. .ooooo. ...o... .o...o. ..ooo.. .oo.oo. ..oo... .oooo.. .oo.... .ooooo. ..ooo..",
};
// clang-format on

// The pixels marked `mark` in one picture of a sheet, row by row from the lowest bit.
template <std::size_t kRows>
constexpr std::uint64_t bits_of(const std::array<std::string_view, kRows>& sheet, int width, int index,
                                char mark) {
  std::uint64_t bits = 0;
  for (int bit = 0; bit < width * static_cast<int>(kRows); ++bit) {
    if (sheet[bit / width][index * (width + 1) + bit % width] == mark) bits |= std::uint64_t{1} << bit;
  }
  return bits;
}

constexpr Art kArt = [] {
  constexpr int kLetterCount = 26;
  Art art;
  for (int i = 0; i < static_cast<int>(art.font.glyphs.size()); ++i) {
    const bool letter = i < kLetterCount;
    art.font.glyphs[i] = static_cast<Font::Glyph>(
        bits_of(letter ? kLetters : kDigitsAndSigns, Font::kWidth, letter ? i : i - kLetterCount, '#'));
  }
  for (int i = 0; i < kShapeCount; ++i) {
    art.shapes[i] = {bits_of(kShapes, Shape::kSize, i, '#'), bits_of(kShapes, Shape::kSize, i, 'o')};
  }
  return art;
}();

}  // namespace

const Art& builtin_art() { return kArt; }

}  // namespace crewpilot::persephone
