// The layout of every screen of Persephone's Escape, shared by the renderer and by perception.
#pragma once

#include <array>
#include <string_view>

#include "game/bitscreen/frame.h"
#include "game/persephone/rules.h"
#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

inline constexpr Color kBlack = 0;
inline constexpr Color kDim = 1;    // Hints, rules, and items that are not available.
inline constexpr Color kInk = 2;    // Plain text and cursors.
inline constexpr Color kAlert = 8;  // Messages from the game itself.
inline constexpr Color kGreen = 11;

// A line of text. If it ends in a number or a name, `text` is the fixed part before that.
struct Label {
  std::string_view text;
  ScreenPos at;
  Color ink = kInk;
};

constexpr ScreenPos centered_at(std::size_t characters, int y) {
  return {(kScreenSize + 1 - 4 * static_cast<int>(characters)) / 2, y};
}
constexpr Label centered(std::string_view text, int y, Color ink) {
  return {text, centered_at(text.size(), y), ink};
}

// Timers are shown in whole seconds, rounded up.
constexpr int seconds_shown(int ticks) { return (ticks + kTicksPerSecond - 1) / kTicksPerSecond; }

inline constexpr ScreenRect kTopBar{0, 0, kScreenSize, 9};
inline constexpr ScreenRect kBottomBar{0, 119, kScreenSize, 9};
inline constexpr ScreenPos kClock{2, 2};  // "R1 0:42"
inline constexpr ScreenPos kTitle{42, 2};
inline constexpr ScreenPos kHint{2, 121};

// What is drawn round a player's sprite, at offsets from its corner, beneath all sprites.
namespace marks {

inline constexpr Color kLeaderColor = 8;
inline constexpr std::array<Offset, 6> kLeader = {{{3, -3}, {1, -2}, {5, -2}, {2, -1}, {3, -1}, {4, -1}}};
inline constexpr Color kWhisperingColor = 2;
inline constexpr std::array<Offset, 7> kWhispering = {
    {{-3, -4}, {-2, -4}, {-1, -4}, {-3, -3}, {-2, -3}, {-1, -3}, {0, -2}}};
inline constexpr Offset kPip{3, -1};
inline constexpr Color kChosenColor = 3;   // Of the pip.
inline constexpr Color kWaitingColor = 8;  // Of the pip, which blinks.
inline constexpr int kBlinkTicks = 8;
inline constexpr Offset kTeamPixel{3, 8};
inline constexpr Offset kBadge{1, 8};
inline constexpr int kBadgeWidth = 5;
inline constexpr int kBadgeHeight = 2;

// The colour of a role's badge at `p`, counted from the badge's corner.
constexpr Color badge_color(Role role, Team team, Offset p) {
  const Role key = original_of(role);
  if ((key == Role::kHades || key == Role::kPersephone) && p.x == 2) return 8;
  const bool eye = p.y == 0 && (p.x == 1 || p.x == 3);
  if (eye && key == Role::kCerberus) return 8;
  if (eye && key == Role::kDemeter) return 2;
  return color_of(team);
}

}  // namespace marks

namespace world {

inline constexpr int kViewer = 61;  // The own sprite's corner, on an axis whose camera is not clamped.
// The world position of the frame's top left pixel.
constexpr WorldPos camera_for(WorldPos viewer, int room_size) {
  return {std::clamp(viewer.x - kViewer, 0, std::max(0, room_size - kScreenSize)),
          std::clamp(viewer.y - kViewer, -kTopBar.h, std::max(-kTopBar.h, room_size - kBottomBar.y))};
}

struct Ground {
  Color floor, dot, fogged_floor, fogged_dot;
};
inline constexpr std::array<Ground, 2> kGround = {{{12, 6, 0, 5}, {9, 10, 12, 9}}};  // By room.
inline constexpr Color kWall = 5;  // Obstacles too, in fog or not. Beyond the wall is black.

// The floor has a 2x2 dot every 24 pixels.
inline constexpr int kDotPeriod = 24;
inline constexpr int kFirstDot = 11;
constexpr bool is_dot(WorldPos p) {
  const auto on = [](int v) { return v % kDotPeriod == kFirstDot || v % kDotPeriod == kFirstDot + 1; };
  return on(p.x) && on(p.y);
}

// In active phases this hides the world, and shows the start of the room's latest message. Lines that one
// sender gave on one tick run together there, and each sprite left out of them counts as two characters.
inline constexpr ScreenRect kStrip{0, 112, kScreenSize, 7};
inline constexpr ScreenPos kStripText{2, 112};
inline constexpr ScreenRect kStripTab{0, 112, 1, 3};  // In kAlert, beside a message.
inline constexpr ScreenPos kUnread{124, 123};         // Blinks in kGreen.

inline constexpr int kRoleRight = 105;  // Where the character after the own role, or its '*', would stand.
inline constexpr Label kSelecting{"SELECT ", kTitle, kDim};          // "12S"
inline constexpr Label kLeadersMeet{"LEADERS MEET ", kTitle, kDim};  // "12S"
inline constexpr Label kReveal{"REVEAL!", kTitle, kInk};
inline constexpr std::string_view kLobbyCount = " PLAYERS";  // After "3/6", at kClock.
inline constexpr Label kStart{"START ", {80, 2}, kAlert};    // "1", once the lobby is full.
inline constexpr Label kKeys{"J:NEW K:JOIN L:SHOUT", kHint, kDim};
inline constexpr Label kWaiting{"WAITING...", kHint, kAlert};
inline constexpr Label kOverheard{"YOU'LL BE OVERHEARD", kHint, kAlert};
// By Outcome.
inline constexpr std::array kVerdicts = {centered("SHADES WIN!", 60, color_of(Team::kShades)),
                                         centered("NYMPHS WIN!", 60, color_of(Team::kNymphs)),
                                         centered("NO ONE WINS!", 60, kDim)};

}  // namespace world

// Its background is the room's lit floor. Obstacles are drawn first, then other players, then the viewer.
namespace minimap {

inline constexpr int kCells = 20;
inline constexpr ScreenRect kArea{106, 2, kCells, kCells};
inline constexpr ScreenRect kBorder = kArea.grown(1);  // In kDim.
inline constexpr Color kViewerColor = 2;

constexpr int cell_size(int room_size) { return room_size / kCells; }
constexpr ScreenPos pixel_of(WorldPos p, int room_size) {
  return {kArea.x + p.x / cell_size(room_size), kArea.y + p.y / cell_size(room_size)};
}
// An obstacle is plotted by its top left corner, and a player by its centre.
constexpr ScreenPos obstacle_pixel(Rect obstacle, int room_size) {
  return pixel_of(obstacle.origin(), room_size);
}
constexpr ScreenPos player_pixel(WorldPos position, int room_size) {
  return pixel_of(center_of(position), room_size);
}
// The part of the room that a pixel of the minimap stands for.
constexpr Rect area_of(ScreenPos pixel, int room_size) {
  const int size = cell_size(room_size);
  return {(pixel.x - kArea.x) * size, (pixel.y - kArea.y) * size, size, size};
}

}  // namespace minimap

// Each page has two borders, in kInk but on the role card, which has the team's colour.
namespace intro {

inline constexpr int kPages = 4;
inline constexpr std::array<ScreenRect, 2> kBorders = {kScreen, kScreen.grown(-2)};
inline constexpr int kCountdownY = 118;  // Centred.
inline constexpr std::string_view kNextIn = "NEXT IN ";
inline constexpr std::string_view kStartingIn = "STARTING IN ";

inline constexpr Label kRoster = centered("PLAYER ROSTER", 6, kInk);
inline constexpr std::array<Label, 2> kRosterRooms = {
    {{kRoomTitles[0], {5, 17}, kAlert}, {kRoomTitles[1], {67, 17}, kGreen}}};
inline constexpr int kRosterRows = 6;
constexpr ScreenPos roster_sprite(int room, int row) { return {kRosterRooms[room].at.x, 25 + 15 * row}; }
inline constexpr Offset kRosterLabel{12, 1};  // From the sprite, in kDim.

inline constexpr ScreenPos kCardSprite{60, 8};
// These lines are centred.
inline constexpr int kCardRoleY = 28;  // In the team's colour.
inline constexpr int kCardTeamY = 38;  // "SHADES TEAM", likewise.
inline constexpr int kCardRoomY = 56;  // In kInk.
inline constexpr int kCardSizeY = 66;  // "6P  100X100", in kDim.
inline constexpr int kCardCountdownY = 110;
inline constexpr std::array kCardLabels = {centered("YOU ARE", 18, kInk),
                                           centered("ASSIGNED TO", 48, kDim),
                                           centered("MATCH ROLES NEXT", 74, kDim),
                                           Label{"WASD  MOVE", {14, 84}, kDim},
                                           Label{"J     NEW   K  JOIN", {14, 92}, kDim},
                                           Label{"L     SHOUT/COMMIT", {14, 100}, kDim}};

inline constexpr int kLineHeight = 8;
inline constexpr Label kRoles = centered("MATCH ROLES", 8, kInk);
inline constexpr ScreenPos kFirstRole{6, 20};             // In kDim.
inline constexpr int kHeadingGap = 2;                     // Above each of these two, whose lists are in kDim.
inline constexpr std::string_view kMissing = "MISSING:";  // In kAlert.
inline constexpr std::string_view kEchoActive = "ECHO ACTIVE:";  // In kGreen.

inline constexpr Label kSchedule = centered("ROUND SCHEDULE", 8, kInk);
inline constexpr Label kScheduleHeading{"ROUND  TIME  PSYCHOPOMP", {10, 20}, kDim};
inline constexpr int kScheduleRows = 5;
inline constexpr ScreenPos kFirstRound{10, 28};  // "  1      0:35     2", in kInk.
constexpr int schedule_countdown_y(int rows) { return kFirstRound.y + kLineHeight * rows + 4; }

}  // namespace intro

// The messages of a whisper or a room, with the newest at the bottom. A player's line is its sprite and then
// text in its colour; the game's own is in kAlert, with sprites among the words.
namespace chat {

inline constexpr ScreenPos kNewest{2, 111};
inline constexpr int kLineHeight = 7;
inline constexpr int kTextX = 10;
inline constexpr int kSpriteAdvance = 7;

}  // namespace chat

namespace whisper {

inline constexpr Label kHeading{"WHISP", kTitle, kInk};
inline constexpr Label kSummitHeading{"SUMMIT", kTitle, kAlert};
constexpr ScreenPos member_sprite(int k) { return {66 + 9 * k, 1}; }
inline constexpr int kTop = 10;  // No message starts above it.

inline constexpr Label kAskerMark{"!", {2, 111}, kAlert};
inline constexpr ScreenPos kAskerSprite{8, 111};
inline constexpr Label kWantsIn{"WANTS IN", {17, 111}, kAlert};

inline constexpr Label kKeys{"H/I:TAB L:EXIT K:ACT", kHint, kDim};
inline constexpr Label kSummitClock{"SUMMIT ", kHint, kAlert};  // "12S", and then kSummitKeys.
inline constexpr std::string_view kSummitKeys = "  ENTER:MSG";
// Another member's offer; only the first that applies.
inline constexpr Label kLeadOffered{"L!", {118, 121}, kAlert};
inline constexpr Label kRoleOffered{"R!", {118, 121}, kAlert};
inline constexpr Label kColorOffered{"C!", {118, 121}, kAlert};

// By Swap.
inline constexpr std::array<Label, 2> kPickers = {{{"COLOR:", kHint, kAlert}, {"ROLE:", kHint, kAlert}}};
constexpr ScreenPos picker_sprite(Swap swap, int k) {
  return {(swap == Swap::kColor ? 27 : 23) + 10 * k, 120};
}
// An outline in kInk.
constexpr ScreenRect picker_cursor(Swap swap, int k) {
  return {picker_sprite(swap, k).x - 1, picker_sprite(swap, k).y - 1, 9, 9};
}

}  // namespace whisper

namespace shout {

inline constexpr Label kHeading{"SHOUT", kTitle, kInk};
inline constexpr Label kSelectHeading{"SELECT ", kTitle, kAlert};  // "12S". On a leader's screen too.
inline constexpr Label kKeys{"H/I:TAB L:CLOSE K:NEXT", kHint, kDim};
inline constexpr Label kUsurp{"USURP:", {2, 11}, kDim};
inline constexpr ScreenPos kCandidate{29, 11};  // A sprite, or one of these.
inline constexpr Label kNone{"NONE", kCandidate, kInk};
inline constexpr Label kMe{"ME", kCandidate, kInk};
constexpr int rule_y(bool voting) { return voting ? 20 : 10; }

}  // namespace shout

namespace info {

inline constexpr Label kHeading{"KNOWN PLAYERS", kClock, kInk};
inline constexpr Label kKeys{"UP/DN SCROLL", {2, 120}, kDim};
inline constexpr Label kNobodyKnown{"NO SHARES YET", {20, 40}, kDim};
inline constexpr int kRows = 9;
constexpr ScreenPos sprite(int row) { return {4, 12 + 11 * row}; }
inline constexpr Offset kRoleName{11, 2};           // From the sprite, in the team's colour.
inline constexpr std::string_view kNoRole = "???";  // In kDim.
// In kInk, while `hidden` rows do not fit.
constexpr ScreenRect scroll_mark(int first, int hidden) { return {125, 12 + 100 * first / hidden, 1, 2}; }

}  // namespace info

// A leader's grid of the room's `count` other players.
namespace selection {

inline constexpr Label kKeys{"J:TOG  K:COMMIT  L:CLOSE", kHint, kDim};
inline constexpr Label kCommitted = centered("COMMITTED", 14, kInk);
inline constexpr int kCommittedRuleY = 24;
inline constexpr int kColumns = 4;

// The cursor is its outline, in kInk.
constexpr ScreenRect cell(int k, int count) {
  return {64 - 6 * std::min(count, kColumns) + 12 * (k % kColumns), 11 + 14 * (k / kColumns), 12, 14};
}
inline constexpr Offset kSprite{2, 1};                                       // From the cell's corner.
inline constexpr std::array<Offset, 3> kTick = {{{9, 1}, {10, 2}, {9, 3}}};  // Likewise, in kGreen.
inline constexpr std::string_view kTally = " PSYCHOPOMPS";                   // After "1/2", centred.
constexpr int tally_y(int count) { return 13 + 14 * ((count + kColumns - 1) / kColumns); }
constexpr int rule_y(int count) { return tally_y(count) + 8; }

}  // namespace selection

// The exchange screen shows the true badge of every player that it lists.
namespace exchange {

inline constexpr ScreenRect kPanel{4, 12, 120, 107};  // In the colour of the room's floor.
inline constexpr Label kHeading = centered("PSYCHOPOMP EXCHANGE", 14, kAlert);
inline constexpr Label kLeader{"LEADER", {8, 26}, kInk};
inline constexpr Label kLeaders{"LEADERS", {8, 26}, kInk};  // For a leader, who sees both.
inline constexpr ScreenPos kOwnLeader{10, 33};
inline constexpr ScreenPos kOtherLeader{30, 33};
inline constexpr Label kDeparting{"DEPARTING", {8, 47}, kAlert};
constexpr ScreenPos departing_sprite(int k) { return {10, 54 + 14 * k}; }
constexpr Label arriving_heading(int departing) { return {"ARRIVING", {8, 54 + 14 * departing}, kGreen}; }
constexpr ScreenPos arriving_sprite(int k, int departing) { return {10, 61 + 14 * (departing + k)}; }
inline constexpr Label kWatching{"PSYCHOPOMPS EXCHANGING...", kHint, kDim};
inline constexpr Label kEscorting{"ESCORTING PSYCHOPOMPS", kHint, kInk};
inline constexpr Label kExchanged{"YOU ARE BEING EXCHANGED", kHint, kAlert};

}  // namespace exchange

}  // namespace crewpilot::persephone
