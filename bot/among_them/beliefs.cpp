#include "bot/among_them/beliefs.h"

#include <bit>

namespace crewpilot::among_them {
namespace {

constexpr std::size_t kRoomsKept = 4;
constexpr int kLeadTicks = 8;
constexpr int kLongestGap = 15;  // Ticks between two frames, at the highest speed of a server.
constexpr int kSlowVoteTicks = 200;

bool is_in_game(Screen screen) {
  return screen == Screen::kPlaying || screen == Screen::kMeetingCall || screen == Screen::kVoting ||
         screen == Screen::kVoteResult;
}

}  // namespace

void Beliefs::forget_game() {
  Beliefs fresh;
  fresh.tick = tick;
  fresh.weights = weights;
  fresh.game = game + 1;
  fresh.rule_learner = rule_learner;
  fresh.rule_learner.forget_deal();
  *this = std::move(fresh);
  last_view_.reserve();
  bodies.reserve(kMaxPlayers);
  rooms_visited.reserve(kRoomsKept + 1);
}

void Beliefs::begin_round() {
  ++round;
  carried_ticks += std::exchange(round_ticks, 0);
  if (meeting_resets_cooldowns()) {
    cooldowns_reset_at = clock;
    carried_ticks = cooling_for = 0;
  }
  killed_before_round_ = killed;
  call.reset();
  longest_meeting = std::max(longest_meeting, tick - meeting->began);
  bodies.clear();
  sightings.clear();
  company = {};
  fake_task_detector.forget_stands();
  rooms_visited.clear();
  for (Color color = 0; color < kColorCount; ++color) {
    people[color].contact.reset();
    VotingRecord& ballots = people[color].ballots;
    if ((meeting->voters & only(color)) == 0) continue;
    ++((meeting->led & only(color)) != 0        ? ballots.led
       : (meeting->followed & only(color)) != 0 ? ballots.followed
                                                : ballots.abstained);
  }
  meeting.reset();
}

// After a long gap, the last frame is no guide to who has just appeared or vanished.
void Beliefs::pass_missed_ticks(int ticks) {
  for (int* counter : {&clock, &play_ticks, &round_ticks, &cooling_for}) *counter += ticks;
  if (ticks <= kLongestGap) return;
  const PlayView blank{.kill_ready = last_view_.kill_ready};
  last_view_ = blank;
}

void Beliefs::update(const Observation& seen, const Map& map, const Rules& assumed) {
  ++tick;
  if (seen.screen == Screen::kUnknown || seen.lost_seat) return;
  if (seen.screen == Screen::kPlaying && last_screen_ == Screen::kPlaying)
    pass_missed_ticks(seen.ticks_missed);
  const bool role_changed = role && seen.role && role != seen.role;
  if (role_changed || (!is_in_game(seen.screen) && seen.screen != last_screen_)) forget_game();
  posterior.set_tick(tick);
  if (meeting && seen.screen == Screen::kPlaying) begin_round();
  if (seen.screen == Screen::kPlaying || (is_in_game(seen.screen) && assumed.clock_runs_in_meetings)) ++clock;
  roster = seen.roster;
  if (seen.role) role = seen.role;
  if (seen.self) self = seen.self;

  if (seen.screen == Screen::kRoleReveal) {
    for (const Listed& listed : seen.listed) {
      people[listed.color].teammate = listed.role == Role::kImposter;
      lineup.seated |= only(listed.color);
    }
    if (role == Role::kCrew) seated = static_cast<int>(seen.listed.size());
    knows_teammates = role == Role::kImposter;
  }
  rules = rule_learner.corrected(assumed, seated);
  if (role == Role::kImposter)
    rules.task_complete_ticks = fake_task_detector.longest_task().value_or(rules.task_complete_ticks);
  if (seen.screen == Screen::kPlaying) update_play(seen, map);
  if (seen.screen == Screen::kMeetingCall) note_call(seen.call);
  if (seen.screen == Screen::kVoting) update_vote(seen.vote, map);
  if ((seen.screen == Screen::kVoteResult || call) && !meeting) meeting = {tick, {}};
  if (seen.ejected && last_screen_ != Screen::kVoteResult) ++dead_at_meeting;
  if (seen.ejected) people[*seen.ejected].dead = true;
  if (seen.ejected && seen.ejected == self) alive = false;
  update_guilt();
  last_screen_ = seen.screen;
}

void Beliefs::update_timers(const PlayView& view) {
  ++play_ticks;
  ++round_ticks;
  cooling_for = last_view_.kill_ready && !view.kill_ready ? 0 : cooling_for + 1;
  if (view.kill_ready && !last_view_.kill_ready) cooldown = std::max(cooldown.value_or(0), cooling_for);
  if (!view.tasks_left) return;
  tasks_done += std::max(0, tasks_left.value_or(0) - *view.tasks_left);
  tasks_left = view.tasks_left;
}

void Beliefs::update_contacts(const PlayView& view, const Map& map) {
  const Sight& sight = sight_of(view, map);
  for (const Figure& figure : view.players) {
    Person& person = people[figure.color];
    const bool continues = person.contact && person.contact->tick == tick - 1;
    person.contact = {figure.position, continues ? figure.position - person.contact->position : Offset{},
                      tick};
    person.dead = figure.ghost;
    lineup.seated |= only(figure.color);
  }
  for (Person& person : people) {
    const bool lost = person.contact && person.contact->tick != tick;
    // A player is last seen at the edge of sight, so that place is empty on the next frame. Check where they
    // were heading instead.
    if (lost && looked_at(view, sight, person.contact->position + person.contact->step * kLeadTicks))
      person.contact.reset();
  }
  std::erase_if(bodies, [&](const Figure& body) {
    return std::ranges::count(view.bodies, body) != 0 || looked_at(view, sight, body.position);
  });
  for (const Figure& body : view.bodies) {
    bodies.push_back(body);
    people[body.color].dead = true;
    people[body.color].contact.reset();
  }
}

void Beliefs::note_death(Color victim, std::optional<WorldPos> where, const Map& map, const PlayView* view) {
  killed |= only(victim);
  lineup.seated |= only(victim);
  lineup.crew |= only(victim);
  if (role != Role::kCrew || !alive) return;
  cooldown = std::min(cooldown.value_or(INT_MAX), ticks_since_reset());
  const int ready = std::min(*cooldown, rules.kill_cooldown_ticks) - carried_ticks;
  Death death{victim, round,
              sightings.opportunity(map, sight_of(last_view_, map), rules, victim, where, ready)};
  if (view != nullptr) {
    std::ranges::transform(death.opportunity,
                           fit_to_kill(last_view_, *view, {victim, *where}, rules, rule_learner),
                           death.opportunity.begin(), std::multiplies());
  }
  posterior.add(death);
}

void Beliefs::gather_evidence(const PlayView& view, const Map& map) {
  const std::size_t known = clues.size();
  find_clues(last_view_, view, bodies, map, rules, rule_learner, clues);
  constexpr std::array kKinds = {EvidenceKind::kSawKill, EvidenceKind::kSawVent, EvidenceKind::kNearBody};
  for (const Clue& clue : std::span(clues).subspan(known))
    posterior.note(kKinds[static_cast<int>(clue.kind)], clue.suspect);
  company.update(view, ticks_since_reset() >= rules.kill_cooldown_ticks, posterior);
  sightings.note(round_ticks, view);
}

void Beliefs::update_play(const Observation& seen, const Map& map) {
  const PlayView& view = seen.play;
  // The play screen always shows which the viewer is, and two players may share the colour that was ejected.
  alive = view.alive;
  if (last_screen_ != Screen::kPlaying) {
    const PlayView blank{.kill_ready = carried_ticks > 0 && last_view_.kill_ready};
    last_view_ = blank;  // Copied rather than moved, so that its vectors keep their capacity.
  }
  update_timers(view);
  rule_learner.update(last_view_, seen);
  if (view.position) {
    if (alive && role == Role::kCrew) gather_evidence(view, map);
    if (alive) fake_task_detector.update(last_view_, view, map.source, rule_learner, task_rate(), posterior);
    for (const Figure& body : view.bodies) {
      if (!people[body.color].dead) note_death(body.color, body.position, map, &view);
    }
    update_contacts(view, map);
    const bool has_moved = view.position != last_view_.position;
    const std::string_view room = has_moved ? map.source.room_at(*view.position) : "";
    if (!room.empty() && (rooms_visited.empty() || rooms_visited.back() != room))
      rooms_visited.push_back(room);
    if (rooms_visited.size() > kRoomsKept) rooms_visited.erase(rooms_visited.begin());
  }
  last_view_ = view;
}

// The vote screen shows everyone who is dead, so it settles whether there has been a kill, and of whom.
bool Beliefs::is_impossible(const Statement& statement, const Map& map) const {
  const ColorSet may_be_killed = killed | gone;
  if (statement.victim) return (may_be_killed & only(*statement.victim)) == 0;
  if (statement.needs_death) return may_be_killed == 0;
  const bool claims_vent = statement.kind == Statement::Kind::kWitness;
  return claims_vent && map.source.vents.empty() && !map.source.bounds().empty();
}

// One who adds no reason to what others have said or shown may only be following them.
void Beliefs::hear_accusation(EvidenceKind kind, Color speaker, Color subject) {
  const bool is_echo = kind > EvidenceKind::kReason && (meeting->named_by[subject] & ~only(speaker)) != 0;
  meeting->named_by[subject] |= only(speaker);
  if (alive && speaker != self) posterior.hear(is_echo ? EvidenceKind::kEcho : kind, speaker, subject);
}

void Beliefs::hear(const ChatLine& line, const Map& map) {
  for (const Statement& statement : statements_in(line.text, roster->names)) {
    if (line.speaker == self) {
      if (statement.kind != Statement::Kind::kVouch) meeting->named_by[statement.subject] |= only(*self);
      continue;
    }
    if (is_impossible(statement, map)) {
      if (alive) posterior.note_once(EvidenceKind::kImpossibleClaim, line.speaker);
      continue;
    }
    // To name a victim, or a colour that is not playing, is more likely a slip than a lie.
    if ((lineup.seated & ~killed & only(statement.subject)) == 0) continue;
    if (statement.kind != Statement::Kind::kVouch) {
      constexpr std::array kKinds = {EvidenceKind::kWitness, EvidenceKind::kReason, EvidenceKind::kRumour,
                                     EvidenceKind::kStock};
      hear_accusation(kKinds[static_cast<int>(statement.kind)], line.speaker, statement.subject);
      ++meeting->accused[statement.subject];
    } else if (alive) {
      posterior.hear(EvidenceKind::kVouch, line.speaker, statement.subject);
    }
    if (statement.kind != Statement::Kind::kRumour && statement.kind != Statement::Kind::kStock)
      meeting->reasoners |= only(line.speaker);
  }
}

void Beliefs::note_call(const MeetingCall& shown) {
  if (!call && alive && shown.caller && shown.caller != self)
    posterior.note_once(shown.body ? EvidenceKind::kReported : EvidenceKind::kPressedButton, *shown.caller);
  call = shown;
}

void Beliefs::update_vote(const VoteView& view, const Map& map) {
  if (view.own_seat) alive = view.seats[*view.own_seat].alive;
  if (last_screen_ != Screen::kVoting) {
    meeting = {tick, {}};
    for (const Seat& seat : view.seats) {
      if (!seat.alive && !people[seat.color].dead) note_death(seat.color, std::nullopt, map, nullptr);
    }
  }
  for (Person& person : people) person.dead = true;  // Or gone.
  gone |= std::exchange(lineup.seated, 0);
  for (const Seat& seat : view.seats) {
    people[seat.color].dead = people[seat.color].dead && !seat.alive;
    lineup.seated |= only(seat.color);
  }
  gone &= ~lineup.seated;
  seated = static_cast<int>(view.seats.size());
  dead_at_meeting = static_cast<int>(std::ranges::count(view.seats, false, &Seat::alive));

  meeting->transcript.update(view.chat);
  const std::span<const ChatLine> lines = meeting->transcript.lines();
  for (const ChatLine& line : lines.subspan(std::exchange(meeting->lines_heard, lines.size()))) {
    meeting->last_news = tick - meeting->began;
    hear(line, map);
  }
  hear_votes(view);
}

void Beliefs::hear_votes(const VoteView& view) {
  for (const Seat& seat : view.seats) {
    const ColorSet voter = only(seat.color);
    if (seat.alive) meeting->voters |= voter;
    if (seat.vote == kNoVote || (meeting->voted & voter) != 0) continue;
    meeting->voted |= voter;
    meeting->last_news = tick - meeting->began;
    if (seat.vote >= 0 && seat.vote < std::ssize(view.seats)) {
      const Color subject = view.seats[seat.vote].color;
      ((meeting->named_by[subject] & ~voter) != 0 ? meeting->followed : meeting->led) |= voter;
      hear_accusation(EvidenceKind::kVote, seat.color, subject);
    } else if (alive && seat.color != self) {
      posterior.note_once(EvidenceKind::kSkipped, seat.color);
    }
  }
  // Nobody is slow at a table where most are.
  const ColorSet others = meeting->voters & ~(self ? only(*self) : 0);
  const ColorSet pending = others & ~meeting->voted;
  if (!alive || tick - meeting->began < kSlowVoteTicks || 2 * std::popcount(pending) > std::popcount(others))
    return;
  for (ColorSet left = pending; left != 0; left &= left - 1)
    posterior.note_once(EvidenceKind::kSlowVote, static_cast<Color>(std::countr_zero(left)));
}

void Beliefs::update_guilt() {
  Lineup now = lineup;
  now.living = 0;
  for (Color color = 0; color < kColorCount; ++color)
    now.living |= people[color].dead ? 0 : only(color) & now.seated;
  if (self && role == Role::kCrew) now.crew |= only(*self);
  const auto revealed = static_cast<int>(std::ranges::count(people, true, &Person::teammate));
  now.imposters = revealed > 0 ? revealed : rules.imposters_among(seated.value_or(rules.min_players));
  const bool is_news = std::exchange(lineup, now) != now || solved_revision_ != posterior.revision();
  if (role == Role::kImposter) {
    // If it was shown no teammates, they are any of those who have not been killed.
    const ColorSet unknown = knows_teammates ? 0 : lineup.seated & ~killed & ~only(self.value_or(0));
    const int others = seated.value_or(rules.min_players) - std::popcount(killed) - 1;
    const double chance = std::clamp((lineup.imposters - 1.0) / std::max(1, others), 0.0, 1.0);
    for (Color color = 0; color < kColorCount; ++color)
      guilt[color] = people[color].teammate || color == self ? 1 : (unknown & only(color)) != 0 ? chance : 0;
  } else if (is_news && alive) {
    solved_revision_ = posterior.revision();
    solved_lineup = lineup;
    guilt = posterior.solve(lineup, weights);
  }
}

}  // namespace crewpilot::among_them
