// Finds what one frame, beside the one before it, says against a player.
#pragma once

#include "game/among_them/rules.h"
#include "maps/map.h"
#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

struct Clue {
  enum class Kind { kKill, kVent, kNearBody };  // The first two are proof.
  Kind kind = Kind::kNearBody;
  Color suspect = 0;
  WorldPos where;
  Color victim = 0;  // Not for a vent.

  [[nodiscard]] bool is_proof() const { return kind != Kind::kNearBody; }
};

// Adds to `clues` those that it does not have. `known` is the bodies that were seen before this frame.
void find_clues(const PlayView& before, const PlayView& now, const std::vector<Figure>& known, const Map& map,
                const Rules& assumed, std::vector<Clue>& clues);

}  // namespace crewpilot::among_them
