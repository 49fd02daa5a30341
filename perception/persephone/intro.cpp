#include "perception/persephone/reader.h"

namespace crewpilot::persephone {
namespace {

// Text on a page stops short of its border.
TextLine page_line(const Picture& picture, ScreenPos at, Color ink) {
  return {picture, at, ink, (intro::kBorders[1].right() - 1 - at.x) / Font::kAdvance};
}

void read_countdown(Reader reader, int y, std::string_view words, Briefing& briefing) {
  for (const Color ink : {kInk, kDim}) {
    const TextLine line = TextLine::centered(reader.picture, y, ink);
    if (reader.font.reads(line.first(words.size()), words))
      briefing.seconds_left = reader.font.number(line.word(2));
  }
}

// A label names the shape, and the sprite's colour leaves three labels that it may be.
std::optional<Who> read_roster_row(Reader reader, ScreenPos at) {
  constexpr int kLongestLabel = 7;
  const std::optional<Who> who = reader.shapes.read(reader.picture, at);
  if (!who) return {};
  const int first = first_player_of(who->color);
  const TextLine label(reader.picture, at + intro::kRosterLabel, kDim, kLongestLabel);
  const std::optional<int> chosen =
      reader.font.choose(label.all(), kMaxPlayers / kPlayerColorCount,
                         [&](int k) { return player_label(first + k * kPlayerColorCount); });
  if (!chosen) return who;
  reader.shapes.teach(reader.picture, at, first + *chosen * kPlayerColorCount);
  return Who{who->color, first + *chosen * kPlayerColorCount};
}

void read_roster(Reader reader, Observation& seen) {
  reader.font.teach(reader.picture, intro::kRoster);
  for (const Label& label : intro::kRosterRooms) reader.font.teach(reader.picture, label);
  read_countdown(reader, intro::kCountdownY, intro::kNextIn, seen.briefing);
  auto& roster = seen.briefing.roster;
  for (int room = 0; room < std::ssize(roster); ++room) {
    roster[room].clear();
    for (int row = 0; row < intro::kRosterRows; ++row) {
      if (const std::optional<Who> who = read_roster_row(reader, intro::roster_sprite(room, row)))
        roster[room].push_back(*who);
    }
  }
  // Room 0 gets the odd player, so if room 1 has rows to spare, nobody is left out.
  if (!seen.player_count && std::ssize(roster[1]) < intro::kRosterRows && !roster[0].empty())
    seen.player_count = static_cast<int>(roster[0].size() + roster[1].size());
}

void read_card(Reader reader, Observation& seen) {
  for (const Label& label : intro::kCardLabels) reader.font.teach(reader.picture, label);
  read_countdown(reader, intro::kCardCountdownY, intro::kStartingIn, seen.briefing);
  const Color ink = reader.picture.at({0, 0});
  for (const Team team : {Team::kShades, Team::kNymphs}) {
    if (ink != color_of(team)) continue;
    seen.team = team;
    reader.font.reads(TextLine::centered(reader.picture, intro::kCardTeamY, ink).word(0), title_of(team));
  }
  seen.role = read_role(reader.font, TextLine::centered(reader.picture, intro::kCardRoleY, ink).all());
  seen.room = reader.font.choose(TextLine::centered(reader.picture, intro::kCardRoomY, kInk).all(), 2,
                                 [](int room) { return kRoomTitles[room]; });

  // "6P  100X100"
  const TextLine size = TextLine::centered(reader.picture, intro::kCardSizeY, kDim);
  if (const Glyphs count = size.word(0); count.size() > 1 && reader.font.reads(count.last(1), "P")) {
    if (const std::optional<int> players = reader.font.number(count.first(count.size() - 1)))
      reader.shapes.set_players(*(seen.player_count = std::clamp(*players, 1, kMaxPlayers)));
  }
  if (const Glyphs sides = size.word(1); sides.size() > 3) reader.font.number(sides.first(3));
  if (const std::optional<Who> own = reader.shapes.read(reader.picture, intro::kCardSprite))
    seen.self = own->player;
}

void read_roles(Reader reader, std::vector<Role>& roles) {
  reader.font.teach(reader.picture, intro::kRoles);
  roles.clear();
  for (ScreenPos at = intro::kFirstRole; at.y < intro::kCountdownY; at.y += intro::kLineHeight) {
    const TextLine line = page_line(reader.picture, at, kDim);
    const std::optional<Role> role = read_role(reader.font, line.all());
    if (!role) break;
    roles.push_back(*role);
  }
}

void read_schedule(Reader reader, std::vector<RoundPlan>& rounds) {
  reader.font.teach(reader.picture, intro::kSchedule);
  reader.font.teach(reader.picture, intro::kScheduleHeading);
  rounds.clear();
  for (int row = 0; row < intro::kScheduleRows; ++row) {
    const TextLine line =
        page_line(reader.picture, intro::kFirstRound + Offset{0, row * intro::kLineHeight}, kInk);
    // A row counts even if its digits cannot be read. The countdown below the rows is out of step with them.
    if (line.word(0).size() != 1 || line.word(1).size() < 4 || std::ranges::any_of(line.all(), is_smudged))
      break;
    reader.font.number(line.word(0));
    rounds.push_back({reader.font.seconds(line.word(1)), reader.font.number(line.word(2))});
  }
}

}  // namespace

std::optional<Role> read_role(FontLearner& font, Glyphs glyphs) {
  const std::optional<int> role =
      font.choose(glyphs, kRoleCount, [](int i) { return title_of(static_cast<Role>(i)); });
  return role ? std::optional(static_cast<Role>(*role)) : std::nullopt;
}

void read_intro(Reader reader, Observation& seen) {
  if (seen.view == View::kIntroRoster) read_roster(reader, seen);
  if (seen.view == View::kIntroRole) read_card(reader, seen);
  if (seen.view == View::kIntroRoles) {
    read_roles(reader, seen.briefing.roles);
    read_countdown(reader, intro::kCountdownY, intro::kStartingIn, seen.briefing);
  }
  if (seen.view == View::kIntroSchedule) read_schedule(reader, seen.briefing.rounds);
}

}  // namespace crewpilot::persephone
