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
    std::vector<std::uint8_t> ink;  // Row by row.
    double advance = 0;
  };
  struct Line {
    std::vector<std::pair<int, const Glyph*>> glyphs;  // With the pen's x. They last as long as the typeface.
    int width = 0;
  };

  // Takes any bytes, as UTF-8 where they are that. A line wider than `most` ends in an ellipsis.
  Line set(std::string_view text, int size, bool bold, int most);

 private:
  const Glyph& glyph(char32_t letter, int size, bool bold, int phase);

  std::map<std::tuple<char32_t, int, bool, int>, Glyph> glyphs_;
};

}  // namespace crewpilot::review
