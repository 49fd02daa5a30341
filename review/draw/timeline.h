// The timeline at the foot of the view.
#pragma once

#include "review/draw/canvas.h"
#include "review/seat_log.h"

namespace crewpilot::review {

// Stages as a band, with a mark above it for each event and a line at `frame`.
void draw_timeline(Canvas& canvas, Area area, const SeatLog& seat_log, int frame);
// The frame at canvas column `x`, on a timeline that is drawn in `area`.
int frame_at(Area area, int frames, int x);

}  // namespace crewpilot::review
