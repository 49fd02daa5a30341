// Every number that the player runs on. Distances are in pixels, and times in ticks.
// Each has a line in settings_fields.h, which gives it a name and a range in JSON.
#pragma once

#include "bot/among_them/deduction/evidence.h"
#include "game/among_them/rules.h"
#include "nav/settings.h"

namespace crewpilot::among_them {

struct BotSettings {
  NavSettings nav;
  Rules assumed;  // A client is told no rules, so it starts from the league's.
  Weights weights = Weights::fitted();

  int clearly_shorter = 8;  // How much a new tour must save before it is taken up.
  int patrol_memory = 600;  // How long a place that was seen counts as seen.

  int contact_memory = 72;  // How long a player who went out of sight is still followed.
  int follow_gap = 26;      // How far it stays from its victim while it cannot strike.
  int closing_ticks = 24;   // How long before the kill is ready it closes that gap.
  int witness_memory = 12;  // Someone who left the screen this lately may be back at once.
  int crowd_patience = 240;
  int crowd_ban = 240;
  int vent_reach = 140;  // How far it will run for a vent after a kill.

  int stalk_lead =
      260;  // Among a crew that watches, it fakes tasks until this long before the cooldown ends.
  int stealth_patience = 700;  // Among such a crew, how long it waits for a kill that nobody would see.
  int search_lead = 450;  // With nobody to follow, how long before the cooldown ends it stops faking tasks.
  int witness_patience = 0;  // How long it waits for witnesses to go, when it cannot afford to wait for ever.
  bool self_report = true;
  int partner_grace = 100;  // The least that it waits, after the cooldown's end, to report its own kill.
  bool accuse = true;       // An imposter names a scapegoat.

  int listen_ticks = 72;       // How long it lets others speak before it votes.
  int guilt_needed = 80;       // For a vote, in percent.
  int guilt_when_losing = 50;  // The same, when skipping would lose.
  int vote_patience =
      130;  // With nobody to accuse, it waits for the tally until nothing has come for this long.
  int tactical_gain = 3;  // What a vote for the outcome must add to its side's chance of winning, in percent.
  int cooldown_percent = 60;  // Crew plan for this share of the longest that the kill cooldown could be.
  int button_lead = 240;      // How long before the imposters could win it thinks of the button; 0 for never.
  int muster_lead = 10;       // How long before the first kills are ready it calls a meeting; 0 for never.
  int escort_guilt = 25;      // It keeps company with a player whose chance is below this; 0 for never.
  int escort_spare = 250;     // How far ahead of the crew's tasks it must be to leave its own for that.

  int sparring_kind = 0;  // A SparringKind. Only the `sparring` policy reads it.
};

}  // namespace crewpilot::among_them
