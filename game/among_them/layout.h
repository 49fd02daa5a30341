// Where everything stands on Among Them's screens. The renderer draws by it and perception reads by it.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "game/among_them/viewport.h"
#include "game/among_them/vocabulary.h"

namespace crewpilot::among_them {

inline constexpr Color kInk = 2;  // Text and cursors.

// A line of centred text.
struct Caption {
  std::string_view text;
  int y = 0;
  int nudge = 0;  // Pixels right of centred.
  [[nodiscard]] constexpr ScreenPos corner(int width) const { return {(kScreenSize - width) / 2 + nudge, y}; }
};

// A one-pixel-high gauge that fills from the left.
inline constexpr Color kBarFull = 10;
inline constexpr Color kBarEmpty = 1;

namespace play {

inline constexpr ScreenPos kViewer = kViewerOnScreen;
inline constexpr Offset kSpriteOffset{kViewport.sprite.x,
                                      kViewport.sprite.y};  // From a position to its sprite's corner.
inline constexpr ScreenPos kOwnCorner = kViewer + kSpriteOffset;
inline constexpr Color kRadarColor = 8;
inline constexpr ScreenPos kStatusIcon{1, 115};
inline constexpr int kBarWidth = 14;

constexpr WorldPos camera_for(WorldPos viewer) { return {viewer.x - kViewer.x, viewer.y - kViewer.y}; }
constexpr Rect view_from(WorldPos viewer) { return kViewport.view_from(viewer); }
constexpr int bob_at(int tick) {
  constexpr std::array<int, 10> kBob = {0, 0, -1, -1, -1, 0, 0, 1, 1, 1};
  return kBob[tick / 3 % 10];
}
inline constexpr std::array kBobs = {-1, 0, 1};
// The corner of a station's task icon.
constexpr WorldPos icon_corner(Rect station, int bob) {
  return {station.x + station.w / 2 - kSpriteSize / 2, station.y - 14 + bob};
}
constexpr bool is_icon_of(Rect station, WorldPos corner) {
  const Offset off = corner - icon_corner(station, 0);
  return off.x == 0 && magnitude(off.y) <= 1;
}
constexpr ScreenRect sprite_box(ScreenPos corner) { return {corner.x, corner.y, kSpriteSize, kSpriteSize}; }
constexpr bool touches_screen(ScreenPos corner) { return !sprite_box(corner).intersection(kScreen).empty(); }
constexpr ScreenRect progress_bar(ScreenPos icon) { return {icon.x - 1, icon.y + 13, kBarWidth, 1}; }

// The pixel on the screen's edge that points at an icon which is wholly off screen.
constexpr ScreenPos radar_dot(ScreenPos icon, ScreenPos viewer = kViewer) {
  const Offset d = icon + Offset{kSpriteSize / 2, kSpriteSize / 2} - viewer;
  constexpr int kLast = kScreenSize - 1;
  const auto along = [](int from, int numerator, int denominator) {
    const bool round_down = numerator % denominator != 0 && (numerator < 0) != (denominator < 0);
    return std::clamp(from + numerator / denominator - (round_down ? 1 : 0), 0, int{kLast});
  };
  if (magnitude(d.x) > magnitude(d.y)) {
    const int column = d.x < 0 ? 0 : kLast;
    return {column, along(viewer.y, d.y * (column - viewer.x), d.x)};
  }
  const int row = d.y < 0 ? 0 : kLast;
  return {along(viewer.x, d.x * (row - viewer.y), d.y), row};
}

// The direction from the viewer that a dot points in, and the dot for such a direction.
constexpr Offset bearing_of(ScreenPos dot) { return dot - kViewer; }
constexpr ScreenPos dot_at(Offset bearing) { return kViewer + bearing; }

// The dot that a station's task gives `viewer`; none while its icon touches the screen.
constexpr std::optional<ScreenPos> dot_for(Rect station, WorldPos viewer, int bob) {
  const ScreenPos icon = to_screen(icon_corner(station, bob), camera_for(viewer));
  return touches_screen(icon) ? std::nullopt : std::optional(radar_dot(icon));
}

}  // namespace play

namespace lobby {

inline constexpr std::array<Caption, 2> kWaiting = {{{"WAITING", 4}, {"NEED MORE!", 14}}};
inline constexpr std::array<Caption, 2> kStarting = {{{"GAME", 2}, {"STARTING", 11}}};
inline constexpr int kCountdownY = 20;
constexpr ScreenPos player(int index, bool starting) {
  return {5 + 9 * (index % 6), (starting ? 32 : 26) + 9 * (index / 6)};
}

}  // namespace lobby

inline constexpr std::array<Caption, 2> kSpectating = {{{"GAME IN", 53}, {"PROGRESS", 69}}};

// The left edge of entry `index` in the centred grid of the role reveal and the vote.
constexpr int grid_column(int index, int count) {
  const int columns = std::clamp(count, 1, 8);
  return (kScreenSize - 16 * columns) / 2 + 16 * (index % columns);
}

namespace reveal {

constexpr Caption title(Role role) { return {role == Role::kCrew ? "CREWMATE" : "IMPS", 14}; }
constexpr ScreenPos player(int index, int shown) {
  return {grid_column(index, shown) + 2, 42 + 18 * (index / 8)};
}

}  // namespace reveal

namespace vote {

constexpr ScreenPos cell(int seat, int seats) { return {grid_column(seat, seats), 2 + 17 * (seat / 8)}; }
constexpr ScreenPos player(int seat, int seats) { return cell(seat, seats) + Offset{2, 1}; }
constexpr ScreenPos own_mark(int seat, int seats) { return cell(seat, seats) + Offset{7, -2}; }
constexpr int skip_y(int seats) { return 3 + 17 * ((seats + 7) / 8); }
constexpr ScreenPos skip_label(int seats) { return {50, skip_y(seats)}; }
inline constexpr std::string_view kSkipText = "SKIP";

// In these two, `choice` is a seat, or `seats` for SKIP.
constexpr ScreenRect cursor(int choice, int seats) {
  if (choice >= seats) return {49, skip_y(seats) - 1, 30, 8};
  return {cell(choice, seats).x, cell(choice, seats).y - 1, 16, 17};
}
constexpr ScreenPos voter(int choice, int seats, int nth) {
  const ScreenPos first =
      choice >= seats ? ScreenPos{80, skip_y(seats)} : cell(choice, seats) + Offset{1, 14};
  return first + Offset{2 * (nth % 8), nth / 8};
}
// Black would not show, so its marks are a pixel of ink with one of this colour beside it.
inline constexpr Color kBlackMark = 12;

constexpr ScreenRect chat_panel(int seats) {
  return {0, skip_y(seats) + 10, kScreenSize, 115 - skip_y(seats)};
}
constexpr int chat_top(int seats) { return skip_y(seats) + 11; }
constexpr int chat_rows(int seats) { return 113 - skip_y(seats); }
inline constexpr int kChatX = 14;
inline constexpr int kChatWidth = 113;
inline constexpr int kChatMaxLines = 10;
inline constexpr int kLineHeight = 7;
constexpr int message_height(int lines) { return std::max(kSpriteSize, kLineHeight * lines) + 1; }
constexpr ScreenPos speaker(int top, int lines) {
  return {1, top + std::max(0, (kLineHeight * lines - kSpriteSize) / 2)};
}
inline constexpr ScreenRect kTimer{2, 126, 124, 2};

}  // namespace vote

namespace result {

inline constexpr Caption kEjected{"WAS KILLED", 46};
inline constexpr ScreenPos kPlayer{58, 58};
inline constexpr std::array<Caption, 2> kNobody = {{{"NO ONE", 54, 3}, {"DIED", 64, 3}}};

}  // namespace result

namespace over {

constexpr Caption title(Outcome outcome) {
  constexpr std::string_view kTitles[] = {"CREW WINS", "IMPS WIN", "DRAW"};
  return {kTitles[static_cast<int>(outcome)], 2};
}
constexpr ScreenPos player(int index) { return {64 * (index / 8) + 4, 17 + 14 * (index % 8)}; }
constexpr ScreenPos label(int index) { return player(index) + Offset{15, 3}; }
constexpr std::string_view label_text(Role role) { return role == Role::kCrew ? "CREW" : "IMP"; }
inline constexpr int kStrikeRow = 3;  // Below the label's top.
inline constexpr Color kStrikeColor = 3;

}  // namespace over

}  // namespace crewpilot::among_them
