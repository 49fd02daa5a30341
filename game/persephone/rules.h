// The constants of Persephone's Escape. Times are in ticks, and lengths in pixels.
#pragma once

#include "base/geometry.h"

namespace crewpilot::persephone {

inline constexpr int kPlayerSize = 7;  // A player's position is the top left pixel of this solid box.
inline constexpr int kObstacleSize = 8;
inline constexpr int kObstacleMargin = 20;  // An obstacle's x and y are in 20..size-21.
inline constexpr int kSpawnFirst = 11;      // A spawn's x and y are in 11..size-19.
inline constexpr int kSpawnMargin = 19;
inline constexpr int kMinRoomSize = 100;
inline constexpr int kMaxRoomSize = 200;  // Also the first lobby's.
inline constexpr int kRoomSizeStep = 20;

// The side of both rooms, their outer wall of one pixel included.
constexpr int room_size_for(int players) {
  return std::clamp(kMinRoomSize + (players / 3 - 2) * kRoomSizeStep, kMinRoomSize, kMaxRoomSize);
}
// The default number of obstacles in each room.
constexpr int obstacles_for(int players) {
  constexpr int kCounts[] = {4, 5, 7, 9, 11, 14};
  return kCounts[(room_size_for(players) - kMinRoomSize) / kRoomSizeStep];
}

constexpr Rect box_at(WorldPos position) { return {position.x, position.y, kPlayerSize, kPlayerSize}; }
constexpr WorldPos center_of(WorldPos position) { return position + Offset{3, 3}; }
// Where a player may be without touching the outer wall.
constexpr Rect positions_in(int room_size) { return {1, 1, room_size - 8, room_size - 8}; }

inline constexpr int kNearRange = 20;  // Between positions, for in_range(). Obstacles do not matter.
inline constexpr int kMaxWhisperMembers = 4;
inline constexpr int kEntryRequestTicks = 240;
inline constexpr int kNoticeTicks = 24;

// A config may change these. A client is told none of them.
inline constexpr int kItemCooldownTicks = 240;  // Each item of the action menu has its own.
inline constexpr int kWhisperCooldownTicks = 48;
inline constexpr int kShoutCooldownTicks = 240;
inline constexpr int kChatLineLength = 29;
inline constexpr int kChatLines = 2;  // Of one message.

struct Timers {
  int lobby = 24;
  int intro = 360;
  int select = 360;
  int summit = 360;
  int exchange = 192;
  int reveal = 120;
  int game_over = 240;
};
inline constexpr Timers kFastTimers = {12, 24, 24, 24, 24, 12, 12};

}  // namespace crewpilot::persephone
