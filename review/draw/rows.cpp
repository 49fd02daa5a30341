#include "review/draw/rows.h"

#include "review/draw/theme.h"
#include "review/wording.h"

namespace crewpilot::review {

using namespace theme;
using record::Score;

void note(Canvas& canvas, Area inside, std::string_view text) {
  canvas.text({inside.x, inside.y + kRow / 2}, text, {kFaint, 12}, inside.w);
}

int fit_rows(Canvas& canvas, Area inside, std::ptrdiff_t count) {
  const int rows = inside.h / kRow;
  if (count <= rows) return static_cast<int>(count);
  note(canvas, {inside.x + 6, inside.y + (rows - 1) * kRow, inside.w, kRow},
       fmt::format("and {} more", count - rows + 1));
  return rows - 1;
}

int draw_bars(Canvas& canvas, Area inside, const Presentation& game, const std::vector<Score>& scores,
              Rgb color, const std::function<std::string(const Score&)>& label) {
  double most = 1;
  for (const Score& score : scores)
    most = score.value < kRuledOut ? std::max(most, std::abs(score.value)) : most;
  const int rows = fit_rows(canvas, inside, std::ssize(scores));
  for (int i = 0; i < rows; ++i) {
    const Area row = row_in(inside, i);
    const int middle = row.center().y;
    const Score& score = scores[i];
    const double part = score.value < kRuledOut ? std::min(1.0, std::abs(score.value) / most) : 0;
    canvas.fill({row.x, row.y, static_cast<int>(row.w * part), row.h}, {color, 0.2}, 3);
    int left = row.x + 6;
    if (const PlayerStyle& player = player_style(game, score.name); !player.name.empty()) {
      dot(canvas, subpixel(left + 4, middle), 4, player.color);
      left += 15;
    }
    const std::string value = number_text(score.value);
    canvas.text_right({row.right() - 5, middle}, value, {kText, 12});
    canvas.text({left, middle}, label(score), {kText, 12},
                row.right() - left - canvas.width_of(value, {kText, 12}) - 12);
  }
  return rows;
}

}  // namespace crewpilot::review
