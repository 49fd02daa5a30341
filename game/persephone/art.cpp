#include "game/persephone/art.h"

#include <bit>

namespace crewpilot::persephone {
namespace {

// For each character, its index in Font::kCharacters, or -1.
constexpr auto kGlyphIndex = [] {
  std::array<int, 256> index{};
  index.fill(-1);
  for (int i = 0; i < static_cast<int>(Font::kCharacters.size()); ++i) {
    const char c = Font::kCharacters[i];
    index[c] = i;
    if (c >= 'A' && c <= 'Z') index[c - 'A' + 'a'] = i;
  }
  return index;
}();

template <int kWidth>
void draw_bits(Picture& picture, ScreenPos corner, std::uint64_t bits, Color color) {
  for (; bits != 0; bits &= bits - 1) {
    const int bit = std::countr_zero(bits);
    picture.put(corner + Offset{bit % kWidth, bit / kWidth}, color);
  }
}

}  // namespace

ScreenPos Font::draw(Picture& picture, ScreenPos corner, std::string_view text, Color ink) const {
  for (const char c : text) {
    const int index = kGlyphIndex[static_cast<unsigned char>(c)];
    if (index >= 0) draw_bits<kWidth>(picture, corner, glyphs[index], ink);
    if (index >= 0 || c == ' ') corner.x += kAdvance;
  }
  return corner;
}

void Shape::draw(Picture& picture, ScreenPos corner, Color color) const {
  draw_bits<kSize>(picture, corner, outline, 0);
  draw_bits<kSize>(picture, corner, fill, color);
}

}  // namespace crewpilot::persephone
