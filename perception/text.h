// Reads text that was drawn in a known font.
#pragma once

#include <optional>
#include <string>

#include "maps/art.h"

namespace crewpilot {

// Whether `text` stands at `corner`, with nothing but `behind` between its strokes.
bool shows_text(const Picture& picture, const Picture& behind, const Font& font, ScreenPos corner,
                std::string_view text, Color ink);

// The line that starts at `corner` and has nothing else of its colour to its right. Where several characters
// have one picture, it gives the first of them: see disambiguate().
std::optional<std::string> read_line(const Picture& picture, const Font& font, ScreenPos corner, Color ink);

// Chooses among characters that have the same picture, such as I, l and |, by the word around them.
void disambiguate(const Font& font, std::string& text);

}  // namespace crewpilot
