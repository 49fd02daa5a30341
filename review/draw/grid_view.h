// The colours in which the occupancy grid is shown, by what set each cell.
#pragma once

#include "record/track.h"
#include "review/draw/canvas.h"

namespace crewpilot::review {

// The newest grid at or shortly before `frame`. Empty if there is none.
record::GridSnapshot grid_at(record::Track& track, int frame);

// Nothing for a cell that is unknown.
std::optional<Rgb> color_of(record::SnapshotCell cell);
// A legend along the bottom of `area`, for the kinds of cell in `grid` and, with `has_map`, in the map.
void draw_grid_key(Canvas& canvas, Area area, const record::GridSnapshot& grid, bool has_map);

}  // namespace crewpilot::review
