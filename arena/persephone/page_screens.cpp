// The screens that only list things: the intro's pages, the exchange and the known players.
#include <algorithm>

#include "arena/persephone/screens.h"

namespace crewpilot::persephone {
namespace {

void countdown(const Sheet& sheet, std::string_view words, int y) {
  sheet.label(centered(fmt::format("{}{}", words, seconds_shown(sheet.state.timer)), y, kInk));
}

void draw_roster(const Sheet& sheet) {
  sheet.label(intro::kRoster);
  for (const Label& room : intro::kRosterRooms) sheet.label(room);
  std::array<int, 2> rows{};
  for (int index = 0; index < sheet.state.count(); ++index) {
    const int room = sheet.state.players[index].room;
    if (rows[room] == intro::kRosterRows) continue;
    const ScreenPos at = intro::roster_sprite(room, rows[room]++);
    sheet.sprite(at, index);
    sheet.text(at + intro::kRosterLabel, player_label(index), kDim);
  }
  countdown(sheet, intro::kNextIn, intro::kCountdownY);
}

void draw_card(const Sheet& sheet) {
  const auto [role, team] = sheet.self().card;
  sheet.sprite(intro::kCardSprite, sheet.viewer);
  for (const Label& label : intro::kCardLabels) sheet.label(label);
  sheet.label(centered(title_of(role), intro::kCardRoleY, color_of(team)));
  sheet.label(centered(fmt::format("{} TEAM", title_of(team)), intro::kCardTeamY, color_of(team)));
  sheet.label(centered(kRoomTitles[sheet.self().room], intro::kCardRoomY, kInk));
  sheet.label(centered(fmt::format("{0}P  {1}X{1}", sheet.state.count(), sheet.state.room_size),
                       intro::kCardSizeY, kDim));
  countdown(sheet, intro::kStartingIn, intro::kCardCountdownY);
}

void draw_roles(const Sheet& sheet) {
  sheet.label(intro::kRoles);
  countdown(sheet, intro::kStartingIn, intro::kCountdownY);
  ScreenPos at = intro::kFirstRole;
  const auto line = [&](std::string_view text, Color ink) {
    if (at.y + Font::kHeight <= intro::kCountdownY) sheet.text(at, text, ink);
    at.y += intro::kLineHeight;
  };
  const auto wrapped = [&](std::string_view text) {
    while (text.size() > kChatLineLength) {
      const std::size_t space = text.rfind(' ', kChatLineLength);
      line(text.substr(0, space), kDim);
      text.remove_prefix(space + 1);
    }
    line(text, kDim);
  };
  const auto heading = [&](std::string_view text, Color ink) {
    at.y += intro::kHeadingGap;
    line(text, ink);
  };

  std::array<bool, kRoleCount> dealt{};
  for (const Player& player : sheet.state.players) {
    if (!std::exchange(dealt[static_cast<int>(player.card.role)], true))
      line(title_of(player.card.role), kDim);
  }
  std::string missing;
  std::vector<Role> echoed;
  for (const Role key : {Role::kHades, Role::kPersephone, Role::kCerberus, Role::kDemeter}) {
    if (dealt[static_cast<int>(key)]) continue;
    missing.append(missing.empty() ? "" : " ").append(title_of(key));
    if (dealt[static_cast<int>(echo_of(key))]) echoed.push_back(key);
  }
  if (missing.empty()) return;
  heading(intro::kMissing, kAlert);
  wrapped(missing);
  if (!echoed.empty()) heading(intro::kEchoActive, kGreen);
  for (const Role key : echoed) wrapped(fmt::format("{} -> {}", title_of(echo_of(key)), title_of(key)));
}

void draw_schedule(const Sheet& sheet) {
  sheet.label(intro::kSchedule);
  sheet.label(intro::kScheduleHeading);
  const int rows = std::min(intro::kScheduleRows, static_cast<int>(sheet.config.rounds.size()));
  for (int row = 0; row < rows; ++row) {
    const Round round = sheet.config.rounds[row];
    sheet.text(
        intro::kFirstRound + Offset{0, intro::kLineHeight * row},
        fmt::format("  {}      {}     {}", row + 1, minutes_and_seconds(round.seconds), round.psychopomps),
        kInk);
  }
  countdown(sheet, intro::kStartingIn, intro::schedule_countdown_y(rows));
}

}  // namespace

void draw_intro(const Sheet& sheet) {
  constexpr std::array kPages = {draw_roster, draw_card, draw_roles, draw_schedule};
  const auto draw_page = kPages[sheet.state.intro_page];
  for (const ScreenRect border : intro::kBorders)
    sheet.outline(border, draw_page == draw_card ? color_of(sheet.self().card.team) : kInk);
  draw_page(sheet);
}

void draw_exchange(const Sheet& sheet) {
  const State& state = sheet.state;
  const Player& self = sheet.self();
  const auto list = [&](ScreenPos at, int player) {
    if (player == kNobody) return;
    sheet.sprite(at, player);
    sheet.badge(at, state.players[player].card);
  };
  sheet.picture.fill(exchange::kPanel, world::kGround[self.room].floor);
  sheet.label(exchange::kHeading);
  sheet.label(self.leader ? exchange::kLeaders : exchange::kLeader);
  list(exchange::kOwnLeader, state.leader_of(self.room));
  if (self.leader) list(exchange::kOtherLeader, state.leader_of(1 - self.room));

  int departing = 0;
  int arriving = 0;
  sheet.label(exchange::kDeparting);
  for (const int player : state.rooms[self.room].chosen)
    list(exchange::departing_sprite(departing++), player);
  sheet.label(exchange::arriving_heading(departing));
  for (const int player : state.rooms[1 - self.room].chosen)
    list(exchange::arriving_sprite(arriving++, departing), player);

  sheet.picture.fill(kBottomBar, kBlack);
  if (self.chosen) return sheet.label(exchange::kExchanged);
  sheet.label(self.leader ? exchange::kEscorting : exchange::kWatching);
}

void draw_info(const Sheet& sheet) {
  const Player& self = sheet.self();
  sheet.label(info::kHeading);
  sheet.label(info::kKeys);
  std::vector<int> known = {sheet.viewer};
  for (int index = 0; index < sheet.state.count(); ++index) {
    if (index != sheet.viewer && self.knows[index].knows_team()) known.push_back(index);
  }
  const int hidden = std::max(0, static_cast<int>(known.size()) - info::kRows);
  const int first = std::min(self.menus.scroll, hidden);
  for (int row = 0; row < std::ssize(known) - hidden; ++row) {
    const int player = known[first + row];
    const ScreenPos at = info::sprite(row);
    sheet.sprite(at, player);
    sheet.what_is_known(at, player);
    if (player == sheet.viewer || self.knows[player].knows_role()) {
      sheet.text(at + info::kRoleName, title_of(sheet.state.players[player].card.role),
                 color_of(sheet.seeming_team(player)));
    } else {
      sheet.text(at + info::kRoleName, info::kNoRole, kDim);
    }
  }
  if (hidden > 0) sheet.picture.fill(info::scroll_mark(first, hidden), kInk);
  if (known.size() == 1) sheet.label(info::kNobodyKnown);
}

}  // namespace crewpilot::persephone
