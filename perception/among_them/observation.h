// What one frame says, in the game's terms. What is not known is left empty. Places are in world pixels,
// and nothing here depends on how a screen is laid out.
#pragma once

#include <array>
#include <climits>
#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "game/among_them/rules.h"
#include "game/among_them/viewport.h"
#include "game/among_them/vocabulary.h"
#include "maps/map.h"

namespace crewpilot::among_them {

// A share of a whole, rounded down to a number of equal steps: the true share is at least `count / steps`,
// and less than `(count + 1) / steps`. Comparisons are by value, and exact.
struct Fraction {
  int count = 0;
  int steps = 1;

  friend constexpr bool operator==(Fraction a, Fraction b) { return a.count * b.steps == b.count * a.steps; }
  friend constexpr std::weak_ordering operator<=>(Fraction a, Fraction b) {
    return a.count * b.steps <=> b.count * a.steps;
  }
};

// Another player, or a body.
struct Figure {
  Color color = 0;
  WorldPos position;
  bool ghost = false;
  friend bool operator==(const Figure&, const Figure&) = default;
};

// How sure it is that a station is one of the viewer's unfinished tasks.
enum class Claim { kRuledOut, kUnknown, kRadar, kIcon };

struct PlayView {
  Viewport viewport = kViewport;         // The same for every player.
  const Sight* learned_sight = nullptr;  // If the map has no walls: those that the viewer has learned.
  bool fits_map = false;                 // Some position explains the frame.
  std::optional<WorldPos> position;      // Empty if several do, and nothing chooses between them.
  bool exact = false;                    // False if the caller's prediction made that choice.
  bool alive = true;
  bool kill_ready = false;
  std::optional<int> tasks_left;     // All players' together.
  std::optional<Fraction> progress;  // Of the task in hand.
  std::vector<Offset> radar;         // Bearings of tasks that are out of view. Their lengths mean nothing.

  // These need the position.
  std::vector<Figure> players, bodies;
  std::vector<int> icons;      // The stations whose icons are on screen.
  std::vector<Rect> obscured;  // Areas in which a player or a body could be hidden behind something.

  // Without a position: how many pixels look like the ground underfoot, in each direction of kCompass.
  std::array<int, 8> free_rays{};

  // Reserves enough capacity that a tick need not allocate.
  void reserve();
};

struct Seat {
  Color color = 0;
  bool alive = true;
  int vote = kNoVote;
  friend bool operator==(const Seat&, const Seat&) = default;
};

struct ChatLine {
  Color speaker = 0;
  std::string text;
  friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

struct VoteView {
  std::vector<Seat> seats;
  std::optional<int> own_seat;
  std::optional<int> cursor;   // A seat, or the number of seats for SKIP.
  std::vector<ChatLine> chat;  // The messages on this frame, oldest first.
  Fraction timer;              // The share of the voting time that is left.
  int fair_length = INT_MAX;   // A message of more characters would push others' off the screen.
};

struct MeetingCall {
  std::optional<Color> caller;  // Empty if they have left.
  std::optional<Color> body;    // Empty for the button.
};

// What a game-info screen announces.
struct ToldRules {
  std::optional<int> kill_cooldown_ticks, imposters, tasks_per_player, vote_timer_ticks, max_ticks;

  void apply_to(Rules& rules) const;
};

// A player on the role reveal or the game-over screen.
struct Listed {
  Color color = 0;
  std::optional<Role> role;
  bool alive = true;
};

struct Observation {
  Screen screen = Screen::kUnknown;
  const Roster* roster = &kRoster;  // Never null. It outlives the bot.

  // Only a stream that numbers its frames gives these.
  std::optional<int> tick;
  int ticks_missed = 0;    // Just before this frame.
  bool is_first = false;   // Of a connection. The server then takes no button to be held.
  bool lost_seat = false;  // The viewer was in this game, and is now shown what a spectator is.

  // Known from this frame or an earlier one of the same game.
  std::optional<Role> role;
  std::optional<Color> self;
  std::vector<Claim> claims;  // By station.
  // For each bearing that no claimed station explains, the nearest station that would. These are guesses.
  std::vector<int> likely;
  // Stations that the frames show and the map lacks. In `claims`, they follow the map's own.
  std::vector<Rect> found_stations;

  PlayView play;                   // On the play screen.
  VoteView vote;                   // On the vote screen.
  ToldRules told;                  // On game info.
  MeetingCall call;                // On the meeting call.
  std::optional<Color> ejected;    // On the vote result.
  std::optional<Outcome> outcome;  // On game over.
  std::vector<Listed> listed;      // On the role reveal and game over.
};

inline const Sight& sight_of(const PlayView& view, const Map& map) {
  return view.learned_sight != nullptr ? *view.learned_sight : map.scenery.sight();
}

// Whether a player or a body at `p` would have been found on this frame. If so, and none was, it is not
// there; if not, the frame says nothing.
bool looked_at(const PlayView& view, const Sight& sight, WorldPos p);

}  // namespace crewpilot::among_them
