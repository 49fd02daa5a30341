#include "bot/persephone/leadership.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

// Whether that key player's team may want to send it across after this round.
bool may_travel(const Situation& now, Role role) {
  if (!is_key(role)) return false;
  if (now.may_be_last_round() && role == principal_of(now.team())) return true;
  return !now.is_last_round() && !now.beliefs.has_qualified(now.team()) &&
         !now.beliefs.here_as(partner_of(role));
}

// Teammates vote in order of index. One who does not vote is waited for, and then skipped.
bool is_turn_to_vote(const Situation& now, int choice) {
  const Beliefs& beliefs = now.beliefs;
  int ahead = 0;  // Teammates with a lower index who have yet to vote.
  for (int player = 0; player < beliefs.self; ++player) {
    const Person& person = beliefs.people[player];
    if (beliefs.is_here(player) && person.speaks && person.is_on(now.team()) &&
        beliefs.votes[player] != choice)
      ++ahead;
  }
  const auto missing = beliefs.population / 2 + 1 - std::ranges::count(beliefs.votes, choice);
  const int turn_ticks = now.settings.listen_ticks + (beliefs.population + 2) * (now.control.delay + 3);
  return ahead == 0 || ahead < missing - 1 || beliefs.tick - beliefs.votes_changed_at > ahead * turn_ticks;
}

}  // namespace

std::optional<int> successor(const Beliefs& beliefs, Team team) {
  for (const Role role : {plain_role_of(team), partner_of(principal_of(team)), principal_of(team)}) {
    for (int player = 0; player < kMaxPlayers; ++player) {
      const Person& person = beliefs.people[player];
      if (beliefs.is_here(player) && person.role == role && (person.speaks || player == beliefs.self))
        return player;
    }
  }
  return std::nullopt;
}

// A change of leader shifts the candidates under a vote that is on its way. So no more votes are cast than
// are needed, the deciding one waits until the others are seen to be right, and a wrong one is withdrawn.
std::optional<Intent> usurp(const Situation& now) {
  const Beliefs& beliefs = now.beliefs;
  if (beliefs.phase != Phase::kPlaying || !beliefs.leader) return std::nullopt;
  const std::optional<int> cast = beliefs.votes[beliefs.self];
  if (cast && now.control.voted_for && cast != now.control.voted_for && beliefs.leader != beliefs.self)
    return Intent{Act::kVote, {"usurp", "its vote went to the wrong player"}};
  if (beliefs.people[*beliefs.leader].is_on(now.team())) return std::nullopt;
  const bool has_just_voted = now.control.voted_at >= beliefs.round_began &&
                              beliefs.tick - now.control.voted_at < now.settings.linger_ticks;
  const std::optional<int> choice = successor(beliefs, now.team());
  if (has_just_voted || !choice || 2 * beliefs.count_here(now.team()) <= beliefs.population)
    return std::nullopt;
  const bool has_voted = cast == choice && now.control.voted_for == choice;
  if (has_voted) return std::nullopt;
  return Intent{.act = Act::kVote,
                .why = {"usurp", "its team has most of the room, but not the lead"},
                .players = Players().set(*choice),
                .waits = !is_turn_to_vote(now, *choice)};
}

std::optional<Intent> hand_over(const Situation& now, Rendezvous& rendezvous) {
  const Beliefs& beliefs = now.beliefs;
  if (beliefs.phase != Phase::kPlaying || !beliefs.leader) return std::nullopt;
  const Person& leader = beliefs.people[*beliefs.leader];
  if (!leader.is_on(now.team()) || !may_travel(now, *leader.role)) return std::nullopt;
  const std::optional<int> next = successor(beliefs, now.team());
  const bool leads = beliefs.leader == beliefs.self;
  if (!next || next == beliefs.leader || !(leads || (next == beliefs.self && leader.speaks)))
    return std::nullopt;
  const int other = leads ? *next : *beliefs.leader;

  if (!beliefs.company) {
    if (!now.seen.world.position) return Intent{.why = {"hand over", "it needs to see where it is"}};
    // The successor opens the whisper, so the leader's GRANT is not cooling down when its partner comes.
    const int size = now.seen.room_size.value_or(kMinRoomSize);
    return rendezvous.approach(now,
                               {other, !leads, meeting_spot(now.team(), MeetingPurpose::kHandover, size)});
  }
  if (!beliefs.company->others[other]) return rendezvous.wait_and_admit(now, Players().set(other));
  const Item item = leads ? Item::kPass : Item::kTake;
  // Any member can take the lead that is offered.
  if (leads && beliefs.company->others.count() > 1) return std::nullopt;
  if (now.can_use(item) && (leads || now.seen.whisper.offer == OfferSign::kLead))
    return Intent{.act = Act::kUse, .why = {"hand over", "a leader cannot change rooms"}, .item = item};
  if (beliefs.tick - beliefs.company->last_event > now.settings.linger_ticks + 4 * now.control.delay)
    return std::nullopt;
  return Intent{Act::kStay, {"hand over", "waiting for the other's part"}};
}

}  // namespace crewpilot::persephone
