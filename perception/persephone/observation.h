// What one frame of Persephone's Escape says, in the game's terms. What is not known is left empty.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

// Whose sprite it is. With more than eight players, one that is partly hidden may show only its colour.
struct Who {
  Color color = 0;
  std::optional<int> player;  // The index.
  friend bool operator==(const Who&, const Who&) = default;
};

// What is drawn under a sprite.
struct Badge {
  std::optional<Team> team;
  bool role_shown = false;  // The whole badge, rather than the team's pixel.
  std::optional<Role> key;  // The key role whose badge it is, which an Echo wears too. Empty if it is plain.
  friend bool operator==(const Badge&, const Badge&) = default;
};

// A player in the viewport. A mark that something covers is taken to be absent.
struct Figure {
  Who who;
  WorldPos position;
  bool leader = false;
  bool whispering = false;
  bool waiting = false;  // To enter a whisper. It blinks, 8 ticks on and 8 off, and a leader's mark hides it.
  bool chosen = false;   // To change rooms.
  Badge badge;
  friend bool operator==(const Figure&, const Figure&) = default;
};

// Another player's pixel on the minimap. One whose colour is the floor's has none.
struct Blip {
  Color color = 0;
  Rect area;             // Its centre is somewhere in here.
  bool in_view = false;  // It is one of the figures.
  friend bool operator==(const Blip&, const Blip&) = default;
};

// Stands in chat for a character that could not be read. docs/perception.md says which can always be.
inline constexpr char kUnreadable = '~';

// The start of the room's latest message.
struct Strip {
  std::optional<Color> sender;  // Empty for the game's own, whose sprites are left out.
  std::string text;             // Empty if there is none.
  friend bool operator==(const Strip&, const Strip&) = default;
};

enum class Notice { kNone, kWaiting, kOverheard };

struct WorldView {
  // Empty in the lobby, and if several positions fit the frame and nothing chooses between them.
  std::optional<WorldPos> position;
  bool exact = false;        // False if the physics made that choice, from the buttons.
  std::optional<Rect> area;  // The position is somewhere in here, known or not.
  std::optional<WorldPos> camera;
  std::vector<Figure> players;  // Not the viewer.
  std::vector<Blip> blips;
  bool chosen = false;  // The viewer is to change rooms.
  Notice notice = Notice::kNone;
  Strip strip;
  bool unread = false;  // The blinking pixel.
};

// One line of a whisper or of the room's messages.
struct Line {
  // The comments give `players`.
  enum class Kind {
    kChat,           // The sender.
    kNewLeader,      // The leader.
    kVoted,          // The voter and the candidate.
    kLeaving,        // Those who will leave the room.
    kArrived,        // Those who have come.
    kRequestsEntry,  // Who asks.
    kGranted,        // The member and the guest.
    kLeft,           // Who left the whisper.
    kShowedRole,     // Who did, and likewise down to kOfferedLead.
    kOfferedColor,
    kOfferedRole,
    kWithdrewColor,
    kWithdrewRole,
    kOfferedLead,
    kTookLead,    // The new leader and the old.
    kColorSwap,   // All the members, not only the pair.
    kRoleSwap,    // Likewise.
    kSummit,      // Nobody.
    kOtherNotice  // Whoever it starts with, if anyone.
  };
  Kind kind = Kind::kChat;
  std::vector<Who> players;
  std::string text;  // In upper case, with no spaces at the end. In the game's own, '@' is each sprite.
  friend bool operator==(const Line&, const Line&) = default;
};

struct ActionMenu {
  MenuCursor cursor;
  bool enabled = false;
  friend bool operator==(const ActionMenu&, const ActionMenu&) = default;
};

struct Picker {
  Swap swap = Swap::kColor;
  std::vector<Who> items;
  int cursor = 0;
};

enum class OfferSign { kNone, kLead, kRole, kColor };

// Also the summit's.
struct WhisperView {
  std::vector<Who> members;  // In joining order, with the viewer.
  std::optional<Who> wants_in;
  OfferSign offer = OfferSign::kNone;
  bool menu_open = false;  // The action menu. `menu` is set too, unless the bar could not be read.
  std::optional<ActionMenu> menu;
  std::optional<Picker> picker;
};

// The vote for a new leader, in the shout view. It shows one candidate at a time.
struct Usurp {
  enum class Kind { kNone, kPlayer, kMe };
  Kind kind = Kind::kNone;
  Who candidate;              // For kPlayer.
  std::optional<int> cursor;  // 0 is NONE. It is counted from the steps seen since the view opened.
};

struct InfoRow {
  Who who;
  Badge badge;
  std::optional<Role> role;
};

// A leader's choice of who changes rooms.
struct SelectView {
  struct Candidate {
    Who who;
    bool chosen = false;
  };
  bool committed = false;  // Then the grid is gone, and the rest is as it was last seen.
  std::vector<Candidate> items;
  std::optional<int> cursor;
  std::optional<int> need;
};

// A player on the exchange screen, where badges are true.
struct Listed {
  Who who;
  Badge badge;
};

struct ExchangeView {
  std::optional<Listed> leader, other_leader;
  std::vector<Listed> departing, arriving;  // Long lists run off the screen.
  bool viewer_departs = false;
};

struct RoundPlan {
  std::optional<int> seconds, psychopomps;
};

// What the intro's pages said. Any of them may never be shown.
struct Briefing {
  std::array<std::vector<Who>, 2> roster;  // By room: its first six players.
  std::vector<Role> roles;                 // Those in the match, in the order of their first holders.
  std::vector<RoundPlan> rounds;           // The first five.
  std::optional<int> seconds_left;         // Of the intro, as the last page showed them.
};

struct Observation {
  View view = View::kUnknown;

  // Known from this frame or an earlier one of the same game.
  std::optional<Phase> phase;
  std::optional<int> round;  // From 1, as the clock has it.
  std::optional<int> player_count, room_size;
  std::optional<int> room;  // 0 or 1. In the summit, the one that the viewer will return to.
  std::optional<int> self;
  std::optional<Role> role;
  std::optional<Team> team;
  std::optional<bool> leader;
  std::optional<Outcome> outcome;
  Briefing briefing;
  // The obstacles of this room that the viewport has placed exactly.
  std::vector<Rect> obstacles;

  // Of this frame alone. Those of other views are empty.
  std::optional<int> seconds;  // On the clock: what is left of the phase, rounded up.
  WorldView world;
  WhisperView whisper;
  std::optional<Usurp> usurp;
  std::vector<Line> lines;    // Oldest first, in a whisper, the summit, and the shout and select views.
  std::vector<InfoRow> info;  // Unless it is scrolled, the first is the viewer.
  SelectView select;
  ExchangeView exchange;
};

}  // namespace crewpilot::persephone
