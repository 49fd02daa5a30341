// Tells the screens apart by their frames, rules and spelling. None of it needs the font.
#pragma once

#include <optional>

#include "game/bitscreen/frame.h"
#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

// What the bar says for each Item of the action menu.
const std::array<std::string, kItemCount>& menu_titles();

View view_of(const Picture& picture);
// Of a world view: only the lobby's has none.
bool has_minimap(const Picture& picture);
// Of a world view with a minimap. Nothing if its bars are those of no phase.
std::optional<Phase> phase_in_bars(const Picture& picture);

}  // namespace crewpilot::persephone
