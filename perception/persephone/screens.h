// Tells the screens apart by their frames, rules and spelling. None of it needs the font.
#pragma once

#include <optional>

#include "game/bitscreen/frame.h"
#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

// What the bar says for each Item of the action menu.
const std::array<std::string, kItemCount>& menu_titles();

View view_of(const Picture& picture);
// For a world view. Every one but the lobby has a minimap.
bool has_minimap(const Picture& picture);
// The phase that the bars of a world view show, if any. The view must have a minimap.
std::optional<Phase> phase_in_bars(const Picture& picture);

}  // namespace crewpilot::persephone
