// The world view: players, bars and the minimap.
#include "arena/persephone/screens.h"

#include <boost/container/static_vector.hpp>

namespace crewpilot::persephone {
namespace {

constexpr int kUnreadBlinkTicks = 16;

// The players to draw, in index order from the one after the viewer, wrapping round to the viewer.
using InSight = boost::container::static_vector<int, kMaxSeats>;

InSight in_sight(const Sheet& sheet, const ScreenMask& lit, WorldPos camera) {
  InSight seen;
  for (int k = 1; k <= sheet.state.count(); ++k) {
    const int index = (sheet.viewer + k) % sheet.state.count();
    const Player& player = sheet.state.players[index];
    const ScreenPos center = to_screen(center_of(player.motion.position), camera);
    const bool hidden =
        player.room != sheet.self().room || player.at_summit || (kScreen.contains(center) && !lit.at(center));
    if (index == sheet.viewer || !hidden || !is_active(sheet.state.phase)) seen.push_back(index);
  }
  return seen;
}

void draw_marks(const Sheet& sheet, int index, ScreenPos at) {
  const Player& player = sheet.state.players[index];
  const auto dots = [&](const auto& offsets, Color color) {
    for (const Offset offset : offsets) sheet.picture.put(at + offset, color);
  };
  if (player.leader) dots(marks::kLeader, marks::kLeaderColor);
  if (player.chosen) sheet.picture.put(at + marks::kPip, marks::kChosenColor);
  if (player.whisper != kNobody) dots(marks::kWhispering, marks::kWhisperingColor);
  if (player.waiting_for != kNobody && (sheet.state.tick & marks::kBlinkTicks) != 0)
    sheet.picture.put(at + marks::kPip, marks::kWaitingColor);
  if (is_active(sheet.state.phase)) return sheet.what_is_known(at, index);
  sheet.badge(at, player.card);
}

void draw_top_bar(const Sheet& sheet) {
  const State& state = sheet.state;
  sheet.picture.fill(kTopBar, kBlack);
  if (state.phase == Phase::kLobby) {
    if (state.timer > 0) sheet.label(world::kStart, std::to_string(seconds_shown(state.timer)));
    return sheet.label({fmt::format("{}/{}", state.count(), sheet.config.players()), kClock},
                       world::kLobbyCount);
  }
  if (state.phase == Phase::kGameOver) return;
  sheet.clock();
  if (state.phase == Phase::kReveal) return sheet.label(world::kReveal);
  if (state.phase == Phase::kSelect) return sheet.label(world::kSelecting, sheet.seconds());
  if (state.phase == Phase::kSummit) sheet.label(world::kLeadersMeet, sheet.seconds());
  const std::string_view role = title_of(sheet.self().card.role);
  const std::string_view star = sheet.self().leader ? "*" : "";
  const int width = Font::kAdvance * static_cast<int>(role.size() + star.size());
  sheet.label({role, {world::kRoleRight - width, kClock.y}, color_of(sheet.self().card.team)}, star);
}

std::string strip_text(const std::vector<ChatMessage>& messages) {
  const ChatMessage& last = messages.back();
  auto line = messages.end() - 1;
  while (line != messages.begin() && line[-1].from == last.from && line[-1].tick == last.tick) --line;
  std::string text;
  for (; line != messages.end() && text.size() < kChatLineLength; ++line) {
    for (const char c : line->text) text.append(c == says::kSprite && last.from == kNobody ? 2 : 1, c);
  }
  return text.substr(0, kChatLineLength);
}

void draw_bottom_bar(const Sheet& sheet) {
  const Player& self = sheet.self();
  sheet.picture.fill(kBottomBar, kBlack);
  if (!is_active(sheet.state.phase)) return;
  if (self.waiting_for != kNobody) {
    sheet.label(world::kWaiting);
  } else {
    sheet.label(sheet.state.tick < self.notice_ends ? world::kOverheard : world::kKeys);
  }

  sheet.picture.fill(world::kStrip, kBlack);
  const std::vector<ChatMessage>& messages = sheet.state.rooms[self.room].messages;
  if (std::ssize(messages) <= self.room_since) return;
  const ChatMessage& last = messages.back();
  sheet.picture.fill(world::kStripTab, kAlert);
  sheet.text(world::kStripText, strip_text(messages), last.from == kNobody ? kInk : player_color(last.from));
  if (std::ssize(messages) > self.room_read && (sheet.state.tick & kUnreadBlinkTicks) != 0)
    sheet.picture.put(world::kUnread, kGreen);
}

void draw_minimap(const Sheet& sheet, const InSight& seen) {
  const State& state = sheet.state;
  sheet.picture.fill(minimap::kBorder, kDim);
  sheet.picture.fill(minimap::kArea, world::kGround[sheet.self().room].floor);
  for (const Rect obstacle : state.rooms[sheet.self().room].obstacles)
    sheet.picture.put(minimap::obstacle_pixel(obstacle, state.room_size), world::kWall);
  for (const int index : seen) {
    sheet.picture.put(
        minimap::kArea.clamp(minimap::player_pixel(state.players[index].motion.position, state.room_size)),
        index == sheet.viewer ? minimap::kViewerColor : player_color(index));
  }
}

}  // namespace

void draw_world(const Sheet& sheet, const ScreenMask& lit) {
  const State& state = sheet.state;
  const WorldPos camera = world::camera_for(sheet.self().motion.position, state.room_size);
  const auto corner = [&](int index) { return to_screen(state.players[index].motion.position, camera); };
  const InSight seen = in_sight(sheet, lit, camera);
  for (const int index : seen) draw_marks(sheet, index, corner(index));
  for (const int index : seen) sheet.sprite(corner(index), index);
  draw_top_bar(sheet);
  draw_bottom_bar(sheet);
  if (state.outcome) sheet.label(world::kVerdicts[static_cast<int>(*state.outcome)]);
  if (state.phase != Phase::kLobby) draw_minimap(sheet, seen);
}

}  // namespace crewpilot::persephone
