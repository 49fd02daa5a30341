#include "review/draw/typeface.h"

#include <stb_truetype.h>
#include <bit>
#include <cmath>

// cmake/Embedded.cmake makes these.
extern "C" const unsigned char crewpilot_regular_font[];
extern "C" const unsigned char crewpilot_bold_font[];

namespace crewpilot::review {
namespace {

constexpr int kPhases = 3;  // A glyph is placed to this fraction of a pixel.
constexpr char32_t kEllipsis = U'…';

char32_t take_letter(std::string_view& text) {
  const auto take = [&] {
    const auto byte = static_cast<std::uint8_t>(text.front());
    text.remove_prefix(1);
    return byte;
  };
  const std::uint8_t first = take();
  const int size = std::countl_one(first);
  if (size == 0) return first < ' ' || first == 127 ? U' ' : first;
  if (size == 1 || size > 4) return U'?';
  char32_t letter = first & (0x7fU >> size);
  for (int i = 1; i < size; ++i) {
    if (text.empty() || (text.front() & 0xc0) != 0x80) return U'?';
    letter = letter << 6 | (take() & 0x3fU);
  }
  return letter;
}

}  // namespace

const Typeface::Glyph& Typeface::glyph(char32_t letter, int size, bool bold, int phase) {
  const auto [entry, is_new] = glyphs_.try_emplace({letter, size, bold, phase});
  Glyph& glyph = entry->second;
  if (!is_new) return glyph;
  stbtt_fontinfo font;
  stbtt_InitFont(&font, bold ? crewpilot_bold_font : crewpilot_regular_font, 0);
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, static_cast<float>(size));
  int height = 0;
  unsigned char* coverage = stbtt_GetCodepointBitmapSubpixel(
      &font, scale, scale, static_cast<float>(phase) / kPhases, 0, static_cast<int>(letter), &glyph.width,
      &height, &glyph.corner.x, &glyph.corner.y);
  // Blending in sRGB thins light strokes on a dark ground, and this curve makes up for it.
  for (int i = 0; coverage != nullptr && i < glyph.width * height; ++i)
    glyph.coverage.push_back(static_cast<std::uint8_t>(255 * std::pow(coverage[i] / 255.0, 0.8)));
  stbtt_FreeBitmap(coverage, nullptr);
  int advance = 0;
  stbtt_GetCodepointHMetrics(&font, static_cast<int>(letter), &advance, nullptr);
  glyph.advance = static_cast<double>(scale) * advance;
  return glyph;
}

Typeface::Line Typeface::layout(std::string_view text, int size, bool bold, int max_width) {
  Line line;
  double pen = 0;
  const auto add = [&](char32_t letter) {
    const auto steps = static_cast<int>(pen * kPhases);
    line.glyphs.emplace_back(steps / kPhases, &glyph(letter, size, bold, steps % kPhases));
    pen += line.glyphs.back().second->advance;
  };
  while (!text.empty() && pen <= max_width) add(take_letter(text));
  if (pen > max_width) {
    for (const double room = max_width - glyph(kEllipsis, size, bold, 0).advance;
         pen > room && !line.glyphs.empty(); line.glyphs.pop_back()) {
      pen = line.glyphs.back().first;
    }
    if (!line.glyphs.empty()) add(kEllipsis);
  }
  line.width = static_cast<int>(std::ceil(pen));
  return line;
}

}  // namespace crewpilot::review
