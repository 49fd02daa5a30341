// The ids of the objects and sprites in a player's stream. A client knows things by these, since a label may
// be another player's chat.
#pragma once

namespace crewpilot::crewrift {

// An id with a comment is the first of a range, and the comment says what is added to it.
namespace object {
inline constexpr int kMap = 1;
inline constexpr int kPlayer = 1000;  // Slot.
inline constexpr int kBody = 2000;    // Its number since the last meeting, which an honest player ignores.
inline constexpr int kTaskBubble = 3000;  // Station.
inline constexpr int kTaskCounter = 4000;
inline constexpr int kBackground = 5006;
inline constexpr int kRoleIcon = 5008;
inline constexpr int kTaskProgress = 5009;
inline constexpr int kTick = 5016;
inline constexpr int kTaskArrow = 7000;  // Station.
inline constexpr int kText = 9000;       // Its place on the screen. It is also the sprite's id.
inline constexpr int kSpeaker = 9200;    // The age of the message.
inline constexpr int kSeat = 9300;       // List index.
inline constexpr int kInLobby = 9400;    // List index.
inline constexpr int kRevealed = 9500;   // Its place on the screen.
inline constexpr int kEjected = 9600;
inline constexpr int kAtGameOver = 9700;  // List index.
inline constexpr int kCaller = 9800;
inline constexpr int kCause = 9801;
inline constexpr int kCursor = 10000;
inline constexpr int kOwnSeat = 10001;
inline constexpr int kVoteTimer = 10002;
inline constexpr int kChatPanel = 10003;
inline constexpr int kKillProgress = 10004;
inline constexpr int kVote = 10100;       // 16 times the target's list index, plus the voter's.
inline constexpr int kSkipVote = 10400;   // The voter's list index.
inline constexpr int kNameLabel = 11000;  // Slot. It is also the sprite's id.
inline constexpr int kShadow = 13000;
inline constexpr int kMarker = 20000;  // Stations, then vents, then rooms. It is also the sprite's id.
}  // namespace object

namespace sprite {
inline constexpr int kMap = 1;
inline constexpr int kPlayer = 100;  // 16 times the colour's place, 2 times the slot mod 8, and 1 if flipped.
inline constexpr int kGhost = 400;   // 2 times the colour's place, and 1 if flipped.
inline constexpr int kBody = 500;    // 8 times the colour's place, and the slot mod 8.
inline constexpr int kTaskBubble = 700;
inline constexpr int kKillReady = 5000;
inline constexpr int kKillCooling = 5001;
inline constexpr int kGhostIcon = 5002;
inline constexpr int kTaskCounter = 5003;
inline constexpr int kTaskProgress = 5004;
inline constexpr int kTaskArrow = 5005;
inline constexpr int kBackground = 5006;
inline constexpr int kWalkability = 5007;
inline constexpr int kShadow = 5010;
inline constexpr int kCursor = 5011;
inline constexpr int kSkipCursor = 5012;
inline constexpr int kVoteTimer = 5013;
inline constexpr int kChatPanel = 5014;
inline constexpr int kKillProgress = 5015;
inline constexpr int kTick = 5016;
inline constexpr int kButton = 5017;
inline constexpr int kOwnSeat = 5020;  // The colour's place.
inline constexpr int kVote = 5040;     // The colour's place.
}  // namespace sprite

}  // namespace crewpilot::crewrift
