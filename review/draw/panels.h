// The view's panels: those of text, and the timeline at its foot.
#pragma once

#include "review/draw/canvas.h"
#include "review/draw/map_view.h"
#include "review/seat_log.h"
#include "review/wording.h"

namespace crewpilot::review {

// The area inside a panel, below its title.
Area inside_card(Area area);
// A panel's ground and title. Returns inside_card().
Area card(Canvas& canvas, Area area, std::string_view title);
// Draws a keyboard key, and returns its width.
int keycap(Canvas& canvas, CanvasPos left, std::string_view key, Rgb ground);
// The size of a picture that is enlarged by a whole factor, or shrunk, to fit a square of side `room`.
Offset fitted(Offset picture, int room);

// The bot's buttons, its stage and reason, and its status. `color` is the
// stage's.
void draw_intent(Canvas& canvas, Area area, const MapScene& scene, const MapSource* map, Origin origin,
                 Rgb color);
// The options that the decision weighed.
void draw_scores(Canvas& canvas, Area area, const MapScene& scene);
// The last events up to `frame`. Returns where each was drawn, with its frame.
std::vector<std::pair<Area, int>> draw_events(Canvas& canvas, Area area, const SeatLog& seat_log, int frame);

// Stages as a band, with a mark above it for each event and a line at `frame`.
void draw_timeline(Canvas& canvas, Area area, const SeatLog& seat_log, int frame);
// The frame at canvas column `x`, on a timeline that is drawn in `area`.
int frame_at(Area area, int frames, int x);

}  // namespace crewpilot::review
