// The lists inside the view's panels.
#pragma once

#include "record/tick.h"
#include "review/draw/canvas.h"

namespace crewpilot::review {

inline constexpr int kRow = 19;

constexpr Area row_in(Area inside, int index) {
  return {inside.x, inside.y + index * kRow, inside.w, kRow - 2};
}

// A faint line, on the first row.
void note(Canvas& canvas, Area inside, std::string_view text);
// How many of `count` rows to draw. If they do not all fit, it draws a last row that counts the rest.
int fit_rows(Canvas& canvas, Area inside, std::ptrdiff_t count);
// A row for each score, with a bar behind it. Returns how many fit.
int draw_bars(Canvas& canvas, Area inside, const Presentation& game, const std::vector<record::Score>& scores,
              Rgb color, const std::function<std::string(const record::Score&)>& label);

}  // namespace crewpilot::review
