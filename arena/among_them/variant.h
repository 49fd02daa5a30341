// Where the servers of the game's variants differ, beyond the Rules that players must know.
#pragma once

#include "game/among_them/vocabulary.h"

namespace crewpilot::among_them {

// The defaults are Among Them's.
struct Variant {
  const Roster* roster = &kRoster;
  std::array<Color, kMaxPlayers> slot_colors = kSlotColors;

  // There is no such phase or limit if one of these is 0.
  int game_info_ticks = 0;           // Between the deal and the role reveal.
  int meeting_call_ticks = 0;        // Between a call and its vote.
  int vote_closing_ticks = 0;        // Between the last vote and the count.
  int connect_timeout_ticks = 0;     // For a closed roster to fill, or the game is a draw.
  int disconnect_timeout_ticks = 0;  // For a player who has dropped to come back, or the game is a draw.

  int ticks_per_frame = 1;
  bool heeds_ready = false;              // A frame comes early once every player has said "ready".
  bool buffers_buttons = false;          // A press counts even if it is released before the tick.
  bool opposite_presses_cancel = false;  // In a vote. Otherwise the cursor goes back and then forward.
  bool seats_on_arrival = false;         // Otherwise slots fill in order.
  bool waits_for_roster = false;         // A closed roster needs every slot, not only `min_players`.
  bool leavers_keep_wins = false;
  bool spectators_see_menus = false;  // Otherwise they have one screen for the whole game.
  bool shows_last_game_over = false;  // Otherwise the server exits on its first frame.
  bool shows_names = false;           // Over players' heads.

  // Only a replay's config sets these.
  bool keeps_seats = false;    // Every slot is in the list of players all the time, at its own index.
  bool records_drops = false;  // A leave in a replay is a lost connection, and a join may be a return.
};

}  // namespace crewpilot::among_them
