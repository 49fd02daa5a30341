// Text as pixels, in DejaVu Sans. The font is built into the program, so that it looks the same everywhere.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/geometry.h"

namespace crewpilot::review {

class Typeface {
 public:
  struct Glyph {
    Offset corner;  // From the pen, on the baseline.
    int width = 0;
    std::vector<std::uint8_t> coverage;  // Row by row.
    double advance = 0;
  };
  struct Line {
    std::vector<std::pair<int, const Glyph*>> glyphs;  // With the pen's x. They last as long as the typeface.
    int width = 0;
  };

  // Invalid UTF-8 shows as "?". A line wider than `max_width` is cut with an ellipsis.
  Line layout(std::string_view text, int size, bool bold, int max_width);

 private:
  const Glyph& glyph(char32_t letter, int size, bool bold, int phase);

  std::map<std::tuple<char32_t, int, bool, int>, Glyph> glyphs_;
};

}  // namespace crewpilot::review
