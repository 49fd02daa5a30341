#include "bot/persephone/beliefs.h"

#include <utility>

#include "game/bitscreen/frame.h"

namespace crewpilot::persephone {
namespace {

using Proof = Person::Proof;

bool has_role(const Briefing& briefing, Role role) { return std::ranges::count(briefing.roles, role) > 0; }

// An Echo acts as its key role only if that role is absent. Until that is known, assume that it is.
std::optional<Role> part_played_by(Role role, std::optional<Team> team, const Briefing& briefing) {
  if (team && !is_key(original_of(role))) return plain_role_of(*team);
  if (role == Role::kSpy) return std::nullopt;
  const Role original = original_of(role);
  return is_echo(role) && has_role(briefing, original) ? plain_role_of(team_of(original)) : original;
}

Players players_in(const std::vector<Who>& list) {
  Players players;
  for (const Who& who : list) {
    if (who.player) players.set(*who.player);
  }
  return players;
}

}  // namespace

void Beliefs::update(const Observation& seen) {
  ++tick;
  note_phase(seen);
  if (phase == Phase::kLobby || is_over(phase)) return;
  if (seen.view == View::kIntroRoster) {
    for (const int in : {0, 1}) {
      for (const Who& who : seen.briefing.roster[in]) place(who, in);
    }
  }
  if (seen.view == View::kExchange) return note_exchange(seen);
  note_self(seen);
  if (seen.view == View::kWorld) note_world(seen);
  if (seen.view == View::kWhisper) note_whisper(seen);
  if (seen.view == View::kShout || seen.view == View::kSelect) note_shouts(seen);
  if (seen.view == View::kInfo) note_info(seen);
  if (seen.view == View::kSelect || seen.view == View::kSummit) company.reset();
  if (seen.leader.value_or(false) && self >= 0) {
    leader = self;
  } else if (seen.leader && leader == self) {
    leader.reset();
  }
}

void Beliefs::note_phase(const Observation& seen) {
  const Phase now = seen.phase.value_or(phase);
  if (now <= Phase::kRoleReveal && phase > Phase::kRoleReveal) {
    Beliefs fresh;
    fresh.tick = tick;
    fresh.game = game + 1;
    *this = std::move(fresh);
  }
  const Phase before = std::exchange(phase, now);
  if (phase != before) {
    phase_ends.reset();
    seconds_.reset();
  }
  if (is_active(phase) && !is_active(before)) {
    ++round;
    round_began = tick;
    round_seconds.reset();
    leader.reset();
    votes = {};
    votes_changed_at = tick;
    if (std::exchange(is_swap_uneven_, false)) larger_room_ = 1 - larger_room_;
    lines_.clear();
    for (Person& person : people) person.seen_tick = -1;
  }
  if (phase == Phase::kPlaying && !round_seconds) round_seconds = seen.seconds;
  if (is_active(phase)) round = seen.round.value_or(round);
  if (seen.seconds) note_clock(*seen.seconds);
}

void Beliefs::note_clock(int seconds) {
  const bool was_watched = std::exchange(clock_seen_at_, tick) == tick - 1;
  if (std::exchange(seconds_, seconds) == seconds) return;
  const int latest = tick + seconds * kTicksPerSecond;
  // Either the phase is new, or this or an earlier reading of the clock was wrong.
  if (!phase_ends || *phase_ends < latest - kTicksPerSecond) {
    phase_ends = latest;
    is_end_exact_ = false;
    return;
  }
  if (is_end_exact_)
    most_lost_frames_ = std::max(most_lost_frames_, std::min(*phase_ends - latest, kTicksPerSecond));
  phase_ends = std::min(*phase_ends, latest);
  is_end_exact_ = is_end_exact_ || was_watched;
}

// The clock shows whole seconds, and each lost frame puts the end one tick nearer than it seems.
bool Beliefs::may_end_within(int ticks) const {
  constexpr int kMargin = 4;
  const int error = is_end_exact_ ? kMargin + 2 * most_lost_frames_ : kTicksPerSecond;
  return !phase_ends || tick + ticks + error >= *phase_ends;
}

void Beliefs::note_self(const Observation& seen) {
  if (seen.room) room = seen.room;
  if (!seen.self) return;
  self = *seen.self;
  people[self].room = room;
  if (const auto part = seen.role ? part_played_by(*seen.role, seen.team, seen.briefing) : std::nullopt)
    note_role(self, *part, Proof::kInfo);
  const auto known = std::ranges::count_if(people, [&](const Person& p) { return room && p.room == room; });
  population =
      seen.player_count ? (*seen.player_count + (room == larger_room_ ? 1 : 0)) / 2 : static_cast<int>(known);
}

void Beliefs::place(const Who& who, std::optional<int> in) {
  if (who.player && in) people[*who.player].room = in;
}

void Beliefs::note_role(int player, Role role, Proof proof) {
  Person& person = people[player];
  if (proof < person.proof) return;
  if (person.role != role) person.plan = Claim::Plan::kNone;
  person.role = role;
  person.proof = proof;
}

// A key role and its Echo have the same badge.
void Beliefs::note_badge(const Who& who, const Badge& badge, const Briefing& briefing) {
  if (!who.player || !badge.role_shown || !badge.team) return;
  const bool is_doubtful =
      badge.key && has_role(briefing, *badge.key) && has_role(briefing, echo_of(*badge.key));
  note_role(*who.player, badge.key.value_or(plain_role_of(*badge.team)),
            is_doubtful ? Proof::kHearsay : Proof::kBadge);
}

// A server with short chat lines splits a message in two, at a space or inside a word.
void Beliefs::note_claim(const Line& line, const Line* before) {
  const std::optional<int> speaker = line.players.empty() ? std::nullopt : line.players[0].player;
  if (!speaker) return;
  std::optional<Claim> claim = understand(line.text);
  if (!claim && before != nullptr && before->kind == line.kind && before->players == line.players) {
    claim = understand(before->text + line.text);
    if (!claim) claim = understand(before->text + ' ' + line.text);
  }
  if (!claim) return;
  if (claim->about) return note_role(*claim->about, claim->role, Proof::kHearsay);
  note_role(*speaker, claim->role, Proof::kOwnWord);
  Person& person = people[*speaker];
  person.speaks = true;
  if (person.role == claim->role && claim->plan != Claim::Plan::kNone) person.plan = claim->plan;
}

void Beliefs::note_world(const Observation& seen) {
  company.reset();
  if (!is_active(phase)) return;
  for (const Figure& figure : seen.world.players) {
    if (!figure.who.player) continue;
    Person& person = people[*figure.who.player];
    person.room = room;
    if (std::exchange(person.position, figure.position) != figure.position) person.moved_tick = tick;
    person.seen_tick = tick;
    person.whispering = figure.whispering;
    if (figure.leader) leader = figure.who.player;
    // A key role's badge that is partly covered looks like a plain one.
    if (figure.badge.key) note_badge(figure.who, figure.badge, seen.briefing);
  }
  if (seen.world.strip != strip_ || seen.world.unread) has_news = true;
  if (seen.world.strip != strip_) strip_ = seen.world.strip;
}

// The shout view holds every line since the bot entered the room, so reading it in order gives the present.
void Beliefs::note_room_lines(const Observation& seen) {
  constexpr std::size_t kFullView = 13;
  const bool is_whole = seen.view == View::kShout && lines_.size() < kFullView;
  own_shout = is_whole ? std::optional(std::string()) : std::nullopt;
  const auto votes_before = votes;
  const Line* leaving = nullptr;
  const Line* arrived = nullptr;
  for (const Line& line : lines_) {
    if (line.kind == Line::Kind::kLeaving) leaving = &line;
    const bool is_new_round = line.kind == Line::Kind::kArrived || line.kind == Line::Kind::kNewLeader;
    if (const Line* left = is_new_round ? std::exchange(leaving, nullptr) : nullptr;
        left != nullptr && room) {
      for (const Who& who : left->players) place(who, 1 - *room);
    }
    if (line.players.empty()) continue;
    const std::optional<int> first = line.players[0].player;
    if (line.kind == Line::Kind::kChat) {
      note_claim(line, &line == lines_.data() ? nullptr : &line - 1);
      place(line.players[0], room);
      if (first == self) own_shout = line.text;
    } else if (line.kind == Line::Kind::kArrived) {
      for (const Who& who : line.players) place(who, room);
      arrived = &line;
      own_shout = "";
    } else if (line.kind == Line::Kind::kNewLeader) {
      leader = first;
      votes = {};
    } else if (line.kind == Line::Kind::kVoted && first) {
      votes[*first] = line.players.back().player;
    }
  }
  if (votes != votes_before) votes_changed_at = tick;
  // Only the larger room can send this many. With three players, the last exchange may have sent nobody.
  if (arrived != nullptr && room && seen.player_count > 3 &&
      std::ssize(arrived->players) >= *seen.player_count / 2)
    larger_room_ = *room;
}

void Beliefs::note_shouts(const Observation& seen) {
  has_news = false;
  read_at = tick;
  if (seen.lines != lines_) {
    lines_ = seen.lines;
    note_room_lines(seen);
  }
  if (seen.select.items.empty() || !room) return;
  if (seen.player_count)
    larger_room_ = std::ssize(seen.select.items) >= *seen.player_count / 2 ? *room : 1 - *room;
  const bool is_whole =
      std::ranges::all_of(seen.select.items, [](const auto& i) { return i.who.player.has_value(); });
  for (int player = 0; is_whole && player < kMaxPlayers; ++player) {
    if (player != self && is_here(player)) people[player].room = 1 - *room;
  }
  for (const SelectView::Candidate& item : seen.select.items) place(item.who, room);
}

void Beliefs::note_whisper(const Observation& seen) {
  if (self < 0) return;
  if (!company) company = Company{.last_event = tick, .last_entry = tick};
  const Players others = players_in(seen.whisper.members).reset(self);
  if ((others & ~company->others).any()) company->last_entry = tick;
  if (std::exchange(company->others, others) != others) company->last_event = tick;
  if (std::exchange(company->first_asker, seen.whisper.wants_in) != seen.whisper.wants_in)
    company->asked_at = tick;
  company->askers &= seen.whisper.wants_in ? ~others : Players();
  for (const Who& who : seen.whisper.members) place(who, room);
  if (seen.lines == lines_) return;
  lines_ = seen.lines;
  company->last_line = tick;

  const auto color_swaps = static_cast<int>(std::ranges::count(lines_, Line::Kind::kColorSwap, &Line::kind));
  if (color_swaps > std::exchange(company->color_swaps, color_swaps)) {
    company->info_is_stale = true;
    company->last_event = tick;
  }

  int swaps = 0;
  for (const Line& line : lines_) {
    if (line.kind == Line::Kind::kChat) note_claim(line, &line == lines_.data() ? nullptr : &line - 1);
    if (line.kind == Line::Kind::kRequestsEntry) company->askers |= players_in(line.players) & ~others;
    if (line.kind == Line::Kind::kShowedRole && (players_in(line.players) & ~company->showed).any()) {
      company->showed |= players_in(line.players);
      company->info_is_stale = true;
    }
    if (line.kind != Line::Kind::kRoleSwap || ++swaps <= company->swaps) continue;
    const Players present = line.players.size() > 1 ? players_in(line.players).reset(self) : others;
    for (int player = 0; player < kMaxPlayers; ++player)
      people[player].swapped = people[player].swapped || (present[player] && present.count() == 1);
    company->maybe_swapped |= present;
    company->info_is_stale = true;
    company->last_event = tick;
  }
  company->swaps = swaps;
}

void Beliefs::note_info(const Observation& seen) {
  if (company) company->info_is_stale = false;
  for (const InfoRow& row : seen.info) {
    if (!row.who.player || row.who.player == self) continue;
    const int player = *row.who.player;
    if (row.badge.team) people[player].color = row.badge.team;
    note_badge(row.who, row.badge, seen.briefing);
    if (const auto part = row.role ? part_played_by(*row.role, row.badge.team, seen.briefing) : std::nullopt)
      note_role(player, *part, Proof::kInfo);
    if (company && row.badge.role_shown && company->maybe_swapped[player] && !company->showed[player])
      people[player].swapped = true;
  }
}

// `room` is still the one from before the exchange.
void Beliefs::note_exchange(const Observation& seen) {
  company.reset();
  if (!room) return;
  const ExchangeView& exchange = seen.exchange;
  const auto note = [&](const Listed& listed, int in) {
    note_badge(listed.who, listed.badge, seen.briefing);
    place(listed.who, in);
  };
  if (exchange.leader) note(*exchange.leader, *room);
  if (exchange.other_leader) note(*exchange.other_leader, 1 - *room);
  for (const Listed& listed : exchange.departing) note(listed, 1 - *room);
  for (const Listed& listed : exchange.arriving) note(listed, *room);

  // The leader must stay, so the smaller room may send fewer than it receives and become the larger.
  const std::vector<RoundPlan>& rounds = seen.briefing.rounds;
  const int planned =
      round >= 1 && round <= std::ssize(rounds) ? rounds[round - 1].psychopomps.value_or(0) : 0;
  const auto listed = static_cast<int>(std::max(exchange.departing.size(), exchange.arriving.size()));
  is_swap_uneven_ = seen.player_count && std::max(planned, listed) >= *seen.player_count / 2;
}

std::optional<int> Beliefs::here_as(Role role) const {
  std::optional<int> best;
  for (int player = 0; player < kMaxPlayers; ++player) {
    const Person& person = people[player];
    if (is_here(player) && person.role == role && (!best || person.proof > people[*best].proof))
      best = player;
  }
  return best;
}

int Beliefs::count_here(Team team) const {
  return static_cast<int>(
      std::ranges::count_if(people, [&](const Person& p) { return p.room == room && p.is_on(team); }));
}

int Beliefs::strangers_here() const {
  return std::max(0, population - count_here(Team::kShades) - count_here(Team::kNymphs));
}

Players Beliefs::bystanders(Players wanted) const {
  Players found = company ? company->others & ~wanted : Players();
  for (int player = 0; player < kMaxPlayers; ++player)
    found[player] = found[player] && !people[player].swapped;
  return found;
}

// The leader has no vote, a teammate who follows the convention votes only during the round, and members of
// the bot's whisper cannot be in the shout view. Votes already cast still count.
bool Beliefs::may_be_voted_in(const Observation& seen) const {
  Players abstaining = company ? company->others : Players();
  if (seen.whisper.wants_in && seen.whisper.wants_in->player) abstaining.set(*seen.whisper.wants_in->player);
  if (leader) abstaining.set(*leader);
  int backers = population;
  for (int player = 0; is_ready() && player < kMaxPlayers; ++player) {
    const Person& person = people[player];
    const bool follows_custom = person.speaks && person.is_on(team_of(*me().role));
    if (is_here(player) && votes[player] != self && (player == self || abstaining[player] || follows_custom))
      --backers;
  }
  return 2 * backers > population;
}

bool Beliefs::has_qualified(Team team) const {
  const bool is_own_pair = self >= 0 && me().is_on(team) && is_key(*me().role);
  return std::ranges::any_of(people, [&](const Person& p) {
    if (is_own_pair) return p.swapped && p.role == partner_of(*me().role);
    return p.is_on(team) && p.plan == Claim::Plan::kDone;
  });
}

}  // namespace crewpilot::persephone
