// Among Them's screens, roles, outcomes and player colours, with their names in JSON and chat.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "game/bitscreen/palette.h"

namespace crewpilot::among_them {

inline constexpr int kMaxPlayers = 16;

// What a frame shows. The game's own phases are the first six.
enum class Screen { kLobby, kRoleReveal, kPlaying, kVoting, kVoteResult, kGameOver, kSpectator, kUnknown };
enum class Role { kCrew, kImposter };
enum class Outcome { kCrew, kImposters, kDraw };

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
std::optional<Color> color_named(std::string_view name);

// What each palette index becomes in shadow.
inline constexpr std::array<Color, kColorCount> kShadowOf = {0, 12, 9, 5, 5, 0,  5,  5,
                                                             5, 12, 9, 9, 0, 12, 12, 9};

}  // namespace crewpilot::among_them
