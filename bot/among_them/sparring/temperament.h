// The numbers that make one sparring player. Times are in ticks, and distances in pixels.
#pragma once

#include "base/random.h"
#include "bot/among_them/sparring/kinds.h"

namespace crewpilot::among_them {

struct Temperament {
  static constexpr int kStride = 40;

  SparringKind kind = SparringKind::kMute;  // Never kAny. It decides how the player talks and votes.
  int rest = 0;                             // Of each stride, the ticks for which it stands still.

  bool is_skittish = false;  // Late in the cooldown it runs from anyone near, and then goes for the button.
  bool calls_with_proof = false;
  int mark_range = 40;  // It suspects whoever is this near a body that comes into view.

  int fake_ticks = 72;
  int hunt_lead = 0;         // How long before the cooldown ends it starts to chase.
  int witness_range = 0;     // It does not kill while another crewmate is this near.
  int patience = 1'000'000;  // How long after the cooldown's end it stops minding witnesses.
  bool vents = false;
  bool times_fakes = false;  // It leaves a station as the task counter falls.
  bool bluffs = false;       // It reports bodies and presses the button, as crew would.

  int speak_tick = 0, vote_tick = 0;  // From the start of the vote.
  bool lies_as_crew = false;
};

Temperament draw_temperament(SparringKind kind, Random& random);

}  // namespace crewpilot::among_them
