// What the play screen draws on top of the world: the status icon, the task counter and the radar.
#pragma once

#include <optional>

#include "game/among_them/layout.h"
#include "game/bitscreen/screen_mask.h"
#include "perception/stencil.h"

namespace crewpilot::among_them {

enum class StatusIcon { kNone, kGhost, kKillReady, kKillCooling };

struct Hud {
  StatusIcon icon = StatusIcon::kNone;
  ScreenMask covers;            // The pixels that may belong to it, and so say nothing of the world.
  std::vector<ScreenPos> dots;  // Those on the screen's edge that have the radar's colour.
};

class HudReader {
 public:
  explicit HudReader(const Art& art);

  // The result lasts until the next call.
  const Hud& read(const Picture& picture);

 private:
  std::array<std::pair<StatusIcon, Stencil>, 3> icons_;
  Hud hud_;
};

using CounterRows = std::array<RowBits, Font::kHeight>;

// Reads the task counter. It has no background, so white ground or sprites can hide strokes or fake them;
// `may_be_white` marks where. If several numbers fit, the result is `before` if that is one of them, and
// otherwise nothing.
std::optional<int> read_counter(const Picture& picture, const Font& font, const CounterRows& may_be_white,
                                std::optional<int> before);

// Wide enough for four digits.
inline constexpr ScreenRect kCounterBox{kScreenSize - 24, 0, 24, Font::kHeight};
inline constexpr RowBits kCounterColumns = span_bits(kCounterBox.x, kScreenSize - 1);

}  // namespace crewpilot::among_them
