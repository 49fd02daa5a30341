#include "bot/persephone/beliefs.h"

#include <utility>

#include "game/frame.h"

namespace crewpilot::persephone {
namespace {

using Proof = Person::Proof;

bool has_role(const Briefing& briefing, Role role) { return std::ranges::count(briefing.roles, role) > 0; }

// An Echo counts only if its original is absent. While that is not known, it had better act as if it did.
std::optional<Role> part_played_by(Role role, std::optional<Team> team, const Briefing& briefing) {
  if (role == Role::kSpy) return team ? std::optional(plain_role_of(*team)) : std::nullopt;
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
    lines_.clear();
    for (Person& person : people) person.seen_tick = -1;
  }
  if (phase == Phase::kPlaying && !round_seconds) round_seconds = seen.seconds;
  if (is_active(phase)) round = seen.round.value_or(round);
  if (seen.seconds && std::exchange(seconds_, seen.seconds) != seen.seconds) {
    const int latest = tick + *seen.seconds * kTicksPerSecond;
    phase_ends = std::min(phase_ends.value_or(latest), latest);
    if (*phase_ends < latest - kTicksPerSecond) phase_ends = latest;  // The clock was misread, then or now.
  }
}

void Beliefs::note_self(const Observation& seen) {
  if (seen.room) room = seen.room;
  if (!seen.self) return;
  self = *seen.self;
  people[self].room = room;
  if (const auto part = seen.role ? part_played_by(*seen.role, seen.team, seen.briefing) : std::nullopt)
    note_role(self, *part, Proof::kInfo);
  const auto known = std::ranges::count_if(people, [&](const Person& p) { return room && p.room == room; });
  population = seen.player_count ? (*seen.player_count + (room == 0 ? 1 : 0)) / 2 : static_cast<int>(known);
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

// A badge does not tell a key role from an Echo of it.
void Beliefs::note_badge(const Who& who, const Badge& badge, const Briefing& briefing) {
  if (!who.player || !badge.role_shown || !badge.team) return;
  const bool is_doubtful =
      badge.key && has_role(briefing, *badge.key) && has_role(briefing, echo_of(*badge.key));
  note_role(*who.player, badge.key.value_or(plain_role_of(*badge.team)),
            is_doubtful ? Proof::kHearsay : Proof::kBadge);
}

void Beliefs::note_claim(const Line& line) {
  const std::optional<int> speaker = line.players.empty() ? std::nullopt : line.players[0].player;
  const std::optional<Claim> claim = speaker ? understand(line.text) : std::nullopt;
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

// The view holds all that was said since this player came, so going through it in order ends at the present.
void Beliefs::note_shouts(const Observation& seen) {
  has_news = false;
  read_at = tick;
  if (seen.lines != lines_) {
    lines_ = seen.lines;
    const Line* leaving = nullptr;
    for (const Line& line : lines_) {
      if (line.kind == Line::Kind::kLeaving) leaving = &line;
      const bool is_new_round = line.kind == Line::Kind::kArrived || line.kind == Line::Kind::kNewLeader;
      if (const Line* left = is_new_round ? std::exchange(leaving, nullptr) : nullptr;
          left != nullptr && room) {
        for (const Who& who : left->players) place(who, 1 - *room);
      }
      if (line.kind == Line::Kind::kChat) note_claim(line);
      if (line.kind == Line::Kind::kArrived) {
        for (const Who& who : line.players) place(who, room);
      }
      if (line.kind == Line::Kind::kNewLeader && !line.players.empty()) leader = line.players[0].player;
      if (line.kind == Line::Kind::kChat && !line.players.empty()) place(line.players[0], room);
    }
  }
  if (seen.select.items.empty() || !room) return;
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
  for (const Who& who : seen.whisper.members) place(who, room);
  if (seen.lines == lines_) return;
  lines_ = seen.lines;

  int swaps = 0;
  for (const Line& line : lines_) {
    if (line.kind == Line::Kind::kChat) note_claim(line);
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

bool Beliefs::has_qualified(Team team) const {
  const bool is_own_pair = self >= 0 && me().is_on(team) && is_key(*me().role);
  return std::ranges::any_of(people, [&](const Person& p) {
    if (is_own_pair) return p.swapped && p.role == partner_of(*me().role);
    return p.is_on(team) && p.plan == Claim::Plan::kDone;
  });
}

}  // namespace crewpilot::persephone
