// Damaged frames, shown to a whole bot. Noise is turned away at once, so the bytes are a script that picks
// real frames, in any order, and alters them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maps/map.h"

namespace crewpilot::test {

// Small enough to bake quickly under a sanitizer.
SharedMap small_ship();
inline constexpr const char* kBriefGame =
    R"({"minPlayers": 4, "imposterCount": 1, "tasksPerPlayer": 1, "startWaitTicks": 2, "roleRevealTicks": 2,
        "killCooldownTicks": 15, "voteTimerTicks": 40, "voteResultTicks": 2, "messageCooldownTicks": 2,
        "gameOverTicks": 2, "maxTicks": 120, "maxGames": 1})";

bool show_to_among_them_bot(std::string_view script);
bool show_to_unmapped_bot(std::string_view script);  // It has only the sprites and font.
bool show_to_persephone_bot(std::string_view script);
std::vector<std::string> frame_seeds();

}  // namespace crewpilot::test
