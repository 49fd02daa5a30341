// Draws each player's frame, exactly as the real server does.
#pragma once

#include "arena/among_them/state.h"
#include "game/among_them/layout.h"
#include "game/among_them/rules.h"
#include "game/bitscreen/frame.h"
#include "maps/map.h"

namespace crewpilot::among_them {

// One seat's last shadow. Players stand still for much of a game, and the shadow is most of a frame's cost.
struct ShadowMemo {
  std::optional<WorldPos> viewer;
  ScreenMask visible;
};

// `viewer` is one of the state's players; it may be null for someone who is not seated, who then sees the
// lobby or the spectator's screen.
void render(const Map& map, const Rules& rules, const State& state, const Player* viewer, Picture& picture,
            ShadowMemo* memo = nullptr);

}  // namespace crewpilot::among_them
