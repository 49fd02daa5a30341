// The cards of the view that are mostly words.
#pragma once

#include "record/track.h"
#include "review/draw/canvas.h"

namespace crewpilot::review {

// The buttons, the intent and its reason, and how the bot stands.
void draw_intent(Canvas& canvas, Area area, const record::Tick& tick, const MapSource* map, bool has_intent);
// The options that the decision weighed.
void draw_scores(Canvas& canvas, Area area, const record::Tick& tick);
// `others` says who the imposters really were, if that is known.
void draw_suspicions(Canvas& canvas, Area area, const record::Tick& tick,
                     std::span<const record::Actor> others);
// The roles that it believes the others to have.
void draw_cast(Canvas& canvas, Area area, const record::Tick& tick);
// The last events up to `frame`. Returns where each was drawn, with its frame.
std::vector<std::pair<Area, int>> draw_events(Canvas& canvas, Area area, record::Track& track, int frame);

// Stages as a band, with a mark above it for each event and a line at `frame`.
void draw_timeline(Canvas& canvas, Area area, record::Track& track, int frame);
// The frame that a timeline in `area` has at `x`.
int frame_at(Area area, int frames, int x);

}  // namespace crewpilot::review
