// What the play screen draws on top of the world: the status icon, the task counter and the radar.
#pragma once

#include <optional>

#include "game/screen_mask.h"
#include "maps/art.h"

namespace crewpilot::among_them {

enum class StatusIcon { kNone, kGhost, kKillReady, kKillCooling };

struct Hud {
  StatusIcon icon = StatusIcon::kNone;
  ScreenMask covers;  // The pixels that may belong to it, and so say nothing of the world.
};

Hud read_hud(const Picture& picture, const Art& art);

// The counter has no background, so white ground or sprites can hide strokes or fake them. `may_be_white`
// is where those could be. Where more than one number fits, only `before` is accepted.
std::optional<int> read_counter(const Picture& picture, const Font& font, const ScreenMask& may_be_white,
                                std::optional<int> before);

// Wide enough for four digits.
inline constexpr ScreenRect kCounterBox{kScreenSize - 24, 0, 24, Font::kHeight};

template <class Visit>
void for_each_edge_pixel(Visit&& visit) {
  constexpr int kLast = kScreenSize - 1;
  for (int i = 0; i < kLast; ++i) {
    for (const ScreenPos p : {ScreenPos{i, 0}, {kLast, i}, {i + 1, kLast}, {0, i + 1}}) visit(p);
  }
}

}  // namespace crewpilot::among_them
