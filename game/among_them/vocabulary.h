// Among Them's screens, roles, outcomes and player colours, with their names in JSON and chat.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "game/bitscreen/palette.h"

namespace crewpilot::among_them {

inline constexpr int kMaxPlayers = 16;

// What a frame shows. All but the last two are phases of a game. Only a variant has game info and a meeting
// call.
enum class Screen {
  kLobby,
  kRoleReveal,
  kPlaying,
  kVoting,
  kVoteResult,
  kGameOver,
  kGameInfo,
  kMeetingCall,
  kSpectator,
  kUnknown
};
enum class Role { kCrew, kImposter };
enum class Outcome : std::uint8_t { kCrew, kImposters, kDraw };

std::string_view name_of(Screen screen);
std::string_view name_of(Role role);
std::string_view name_of(Outcome outcome);

// A vote is a seat's index or one of these. A cursor on SKIP is the number of seats.
inline constexpr int kNoVote = -1;
inline constexpr int kSkipVote = -2;

// The colour of each slot, unless the server's config gives another.
inline constexpr std::array<Color, kMaxPlayers> kSlotColors = {3, 7, 8, 14, 4, 11, 13, 15,
                                                               1, 2, 5, 6,  9, 10, 12, 0};
// By palette index. Chat uses these names, whatever the colour looks like.
inline constexpr std::array<std::string_view, kColorCount> kColorNames = {
    "black",  "gray",      "white", "red",  "pink",      "dark brown", "brown",      "orange",
    "yellow", "dark teal", "green", "lime", "dark navy", "blue",       "light blue", "pale blue"};
// What each player is called, and the colour in which to draw them. Elsewhere a player is a `Color`, which is
// an index into these.
struct Roster {
  std::array<std::string_view, kColorCount> names;  // In lower case, as chat and logs have them.
  Palette colors;
};
inline constexpr Roster kRoster{kColorNames, kPalette};

}  // namespace crewpilot::among_them
