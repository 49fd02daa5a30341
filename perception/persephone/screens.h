// Tells the screen and the phase from the frames, rules and spelling. None of it needs the font.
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

// Follows the phase through the screens that do not name it, by the clock.
class PhaseTracker {
 public:
  // For every frame: the phase if the screen tells it, and the clock if it has one. Returns the phase, which
  // is empty once it may have ended unseen.
  std::optional<Phase> see(std::optional<Phase> shown, std::optional<int> seconds);

 private:
  std::optional<Phase> phase_;
  int ticks_left_ = 0;  // At most; and exactly, once the clock has been seen to change.
};

}  // namespace crewpilot::persephone
