// The view's panels of what the bot believes about the other players, and why.
#pragma once

#include "review/draw/map_view.h"

namespace crewpilot::review {

void draw_role_beliefs(Canvas& canvas, Area area, const MapScene& scene);
// `suspects` are from suspects_in(), and the one named `marked` is outlined. Returns the rows of the first.
std::vector<Area> draw_suspicions(Canvas& canvas, Area area, const MapScene& scene,
                                  const std::vector<record::Score>& suspects, std::string_view marked);
// `items` are on `who`, and the first `skipped` are left out. Returns where each was drawn, with its frame.
std::vector<std::pair<Area, int>> draw_evidence(Canvas& canvas, Area area, const std::string& who,
                                                std::span<const record::Evidence> items, int skipped);

}  // namespace crewpilot::review
