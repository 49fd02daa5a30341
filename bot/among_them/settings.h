// Every number that the player runs on. Distances are in pixels, and times in ticks.
// Each has a line in settings_fields.h, which gives it a name and a range in JSON.
#pragma once

#include "game/among_them/rules.h"
#include "nav/settings.h"

namespace crewpilot::among_them {

struct BotSettings {
  NavSettings nav;
  Rules assumed;  // A client is told no rules, so it starts from the league's.

  int clearly_shorter = 8;  // How much a new tour must save before it is taken up.
  int patrol_memory = 600;  // How long a place that was seen counts as seen.

  int contact_memory = 72;  // How long a player who went out of sight is still followed.
  int crowd_patience = 240;
  int crowd_ban = 240;
  int vent_reach = 140;  // How far it will run for a vent after a kill.

  int listen_ticks = 48;  // How long it lets others speak before it votes.
  int guilt_needed = 2;   // See suspicion.h.
};

}  // namespace crewpilot::among_them
