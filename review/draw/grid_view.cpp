#include "review/draw/grid_view.h"

#include "review/draw/theme.h"

namespace crewpilot::review {
namespace {

using record::Source;

struct CellStyle {
  record::SnapshotCell cell;
  Rgb color;
  std::string_view meaning;
};
constexpr CellStyle kCellStyles[] = {
    {{Source::kLayout, false}, {62, 78, 104}, "map: floor"},
    {{Source::kLayout, true}, {8, 10, 16}, "map: wall"},
    {{Source::kViewport, false}, {38, 82, 96}, "viewport: floor"},
    {{Source::kViewport, true}, {196, 214, 226}, "viewport: wall"},
    {{Source::kMinimap, true}, {150, 104, 40}, "minimap hint"},
    {{Source::kFootstep, false}, {58, 150, 104}, "footsteps"},
    {{Source::kBump, true}, theme::kAlarm, "bump"},
};

}  // namespace

record::GridSnapshot grid_at(record::Track& track, int frame) {
  const record::Tick* now = track.at(frame);
  const std::string room = now == nullptr ? "" : now->mind.room;
  for (int earlier = frame; earlier >= std::max(0, frame - record::GridSnapshot::kLongestGap); --earlier) {
    const record::Tick* tick = track.at(earlier);
    if (tick == nullptr) continue;
    if (tick->mind.room != room) break;
    if (!tick->mind.grid.empty()) return tick->mind.grid;
  }
  return {};
}

std::optional<Rgb> color_of(record::SnapshotCell cell) {
  const auto* found = std::ranges::find(kCellStyles, cell, &CellStyle::cell);
  return found == std::end(kCellStyles) ? std::nullopt : std::optional(found->color);
}

void draw_grid_key(Canvas& canvas, Area area, const record::GridSnapshot& grid, bool has_map) {
  constexpr TextStyle kFont{theme::kDim, 11};
  constexpr int kSwatch = 10;
  constexpr int kHeight = 20;
  CanvasPos at{area.x, area.bottom() - kHeight / 2};
  for (const CellStyle& style : kCellStyles) {
    const char lower = static_cast<char>(style.cell.source);
    const char letter = style.cell.wall ? static_cast<char>(lower - 'a' + 'A') : lower;
    if (grid.cells.find(letter) == std::string::npos && !(has_map && style.cell.source == Source::kLayout))
      continue;
    const int width = kSwatch + canvas.width_of(style.meaning, kFont) + 18;
    canvas.fill({at.x, at.y - kHeight / 2, width, kHeight}, {theme::kCard, 0.85});
    const Area swatch{at.x + 5, at.y - kSwatch / 2, kSwatch, kSwatch};
    canvas.fill(swatch, style.color);
    canvas.outline(swatch.grown(1), theme::kFaint);
    canvas.text({swatch.right() + 5, at.y}, style.meaning, kFont);
    at.x += width;
  }
}

}  // namespace crewpilot::review
