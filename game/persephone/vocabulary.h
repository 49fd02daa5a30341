// The phases, views, roles, players and menu items of Persephone's Escape, with their names.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "game/bitscreen/palette.h"

namespace crewpilot::persephone {

inline constexpr int kMaxPlayers = 24;

// The intro's first page is kRosterReveal, and its other three are kRoleReveal.
enum class Phase {
  kLobby,
  kRosterReveal,
  kRoleReveal,
  kPlaying,
  kSelect,
  kSummit,
  kExchange,
  kReveal,
  kGameOver
};
// What a frame shows.
enum class View {
  kWorld,
  kIntroRoster,
  kIntroRole,
  kIntroRoles,
  kIntroSchedule,
  kWhisper,
  kSummit,
  kShout,
  kInfo,
  kSelect,
  kExchange,
  kUnknown
};
enum class Team { kShades, kNymphs };
enum class Outcome { kShades, kNymphs, kDraw };
// The four key roles come first, and their Echoes last in the same order.
enum class Role {
  kHades,
  kCerberus,
  kPersephone,
  kDemeter,
  kShade,
  kNymph,
  kSpy,
  kEchoOfHades,
  kEchoOfCerberus,
  kEchoOfPersephone,
  kEchoOfDemeter
};
inline constexpr int kRoleCount = 11;

// The names in JSON: "psychopomp_select", "intro_roster", "shades", "echo_of_hades".
std::string_view name_of(Phase phase);
std::string_view name_of(View view);
std::string_view name_of(Team team);
std::string_view name_of(Outcome outcome);
std::string_view name_of(Role role);
// The names on screen: "SHADES", "ECHO OF HADES".
std::string_view title_of(Team team);
std::string_view title_of(Role role);

// In the active phases, players can walk, whisper and shout, and there is fog.
constexpr bool is_active(Phase phase) { return phase >= Phase::kPlaying && phase <= Phase::kSummit; }
constexpr bool is_intro(Phase phase) { return phase == Phase::kRosterReveal || phase == Phase::kRoleReveal; }
constexpr bool is_over(Phase phase) { return phase >= Phase::kReveal; }

constexpr Team opponent_of(Team team) { return team == Team::kShades ? Team::kNymphs : Team::kShades; }
constexpr Color color_of(Team team) { return team == Team::kShades ? 3 : 14; }

constexpr bool is_key(Role role) { return role <= Role::kDemeter; }
constexpr bool is_echo(Role role) { return role >= Role::kEchoOfHades; }
constexpr Role echo_of(Role key) {
  return static_cast<Role>(static_cast<int>(key) + static_cast<int>(Role::kEchoOfHades));
}
// The key role that an Echo stands in for; any other role is itself.
constexpr Role original_of(Role role) {
  return is_echo(role) ? static_cast<Role>(static_cast<int>(role) - static_cast<int>(Role::kEchoOfHades))
                       : role;
}
// The other half of a key pair.
constexpr Role partner_of(Role key) { return static_cast<Role>(static_cast<int>(key) ^ 1); }

// Rooms are 0 and 1.
inline constexpr std::array<std::string_view, 2> kRoomTitles = {"UNDERWORLD", "MORTAL REALM"};

// A player's index fixes its colour and its shape, and the pair is unique.
inline constexpr std::array<Color, 8> kPlayerColors = {3, 14, 8, 10, 7, 9, 11, 12};
inline constexpr int kPlayerColorCount = static_cast<int>(kPlayerColors.size());
inline constexpr std::array<std::string_view, 8> kPlayerColorNames = {"red",    "blue",   "yellow", "green",
                                                                      "orange", "purple", "lime",   "navy"};
inline constexpr int kShapeCount = 12;
inline constexpr std::array<std::string_view, kShapeCount> kShapeNames = {
    "circle", "square", "triangle", "diamond", "star",      "cross",
    "x",      "heart",  "crescent", "bolt",    "hourglass", "ring"};
constexpr Color player_color(int player) { return kPlayerColors[player % 8]; }
constexpr int player_shape(int player) { return player % kShapeCount; }
// A player's name as the roster shows it: "R.CRCL".
std::string player_label(int player);

// The action menu of a whisper, in the order of its categories and their items.
enum class Item {
  kColorOffer,
  kColorWithdraw,
  kColorAccept,
  kShowRole,
  kRoleOffer,
  kRoleWithdraw,
  kRoleAccept,
  kPass,
  kTake,
  kGrant,
  kExit
};
inline constexpr int kItemCount = 11;
inline constexpr std::array<std::string_view, kItemCount> kItemTitles = {
    "C.OFFER", "C.UNOFFR", "C.ACCPT", "ROLE",  "R.OFFER", "R.UNOFFR",
    "R.ACCPT", "PASS",     "TAKE",    "GRANT", "EXIT"};

struct Category {
  std::string_view title;
  int first = 0, count = 0;  // Of its items.
};
inline constexpr std::array<Category, 4> kCategories = {
    {{"COLOR", 0, 3}, {"ROLE", 3, 4}, {"LEADER", 7, 3}, {"EXIT", 10, 1}}};

struct MenuCursor {
  int category = 0, item = 0;
  friend constexpr bool operator==(MenuCursor, MenuCursor) = default;
};
constexpr Item item_at(MenuCursor cursor) {
  return static_cast<Item>(kCategories[cursor.category].first + cursor.item);
}
constexpr MenuCursor cursor_of(Item item) {
  int category = 0;
  while (static_cast<int>(item) >= kCategories[category].first + kCategories[category].count) ++category;
  return {category, static_cast<int>(item) - kCategories[category].first};
}
// The cursor after one tick's presses, each -1, 0 or 1: the category moves first, and both wrap.
constexpr MenuCursor moved(MenuCursor cursor, int rightward, int downward) {
  const int category = (cursor.category + rightward + 4) % 4;
  const int count = kCategories[category].count;
  return {category, ((cursor.item < count ? cursor.item : count - 1) + downward + count) % count};
}
// An item's name as the bottom bar shows it: "(COLOR) C.OFFER".
std::string title_of(MenuCursor cursor);

// What two members of a whisper may swap.
enum class Swap { kColor, kRole };

// What the game itself says in a room or a whisper. Each '@' is a player's sprite; a list of them, joined by
// ", ", follows a line that ends in ": ".
namespace says {
inline constexpr char kSprite = '@';
inline constexpr std::string_view kNewLeader = "@ IS NOW LEADER";
inline constexpr std::string_view kVoted = "@ VOTED FOR @";
inline constexpr std::string_view kLeaving = "LEAVING: ";
inline constexpr std::string_view kArrived = "ARRIVED: ";
inline constexpr std::string_view kRequestsEntry = "@ REQUESTS ENTRY";
inline constexpr std::string_view kGranted = "@ GRANTED @";
inline constexpr std::string_view kLeft = "@ LEFT";
inline constexpr std::string_view kShowedRole = "@ SHOWED ROLE";
inline constexpr std::string_view kOfferedLead = "@ OFFERED LEAD";
inline constexpr std::string_view kTookLead = "@ TOOK LEAD FROM @";
inline constexpr std::string_view kSummit = "LEADER SUMMIT";
// By Swap.
inline constexpr std::array<std::string_view, 2> kOffered = {"@ OFFERED COLOR", "@ OFFERED ROLE"};
inline constexpr std::array<std::string_view, 2> kWithdrew = {"@ WITHDREW COLOR", "@ WITHDREW ROLE"};
inline constexpr std::array<std::string_view, 2> kSwapped = {"COLOR XCHG: ", "ROLE XCHG: "};
}  // namespace says

}  // namespace crewpilot::persephone
