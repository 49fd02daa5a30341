// Every number that navigation runs on. Distances are in pixels, and times in ticks.
#pragma once

namespace crewpilot {

struct NavSettings {
  // Planning.
  int search_budget = 3000;    // Grid nodes a tick.
  int simplify_tolerance = 2;  // How far a simplified route may stray from the path that was found.
  int longest_segment = 30;
  int jump_cost = 30;  // A vent costs as much as this walk.

  // Steering.
  int look_ahead = 10;     // Beyond the distance that stopping takes.
  int corner_overrun = 4;  // How far it aims beyond a corner, so as not to brake for it.
  int off_route = 14;      // Further than this from the route, it plans again.
  int race_tries = 10;     // Changes to LookaheadController's list of moves that are tried on each tick.

  // Recovery. The measured input delay is added to frozen_ticks, no_closer_ticks and sidestep_ticks.
  int frozen_ticks = 8;
  int no_closer_ticks = 100;
  int sidestep_distance = 8;
  int sidestep_ticks = 20;
  int ban_ticks = 60;
  int approach_deadline = 240;  // It gives up a goal after this long without progress,
  int effect_deadline = 72;     // or this long at the goal with no effect.

  // Menus.
  int menu_margin = 4;  // How long to wait for an answer, beyond the delay.
  int menu_retries = 4;
};

}  // namespace crewpilot
