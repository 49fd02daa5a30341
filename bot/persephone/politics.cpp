#include "bot/persephone/politics.h"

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

}  // namespace

std::optional<int> heir(const Beliefs& beliefs, Team team) {
  for (const Role role : {plain_role_of(team), partner_of(principal_of(team)), principal_of(team)}) {
    for (int player = 0; player < kMaxPlayers; ++player) {
      const Person& person = beliefs.people[player];
      if (beliefs.is_here(player) && person.role == role && (person.speaks || player == beliefs.self))
        return player;
    }
  }
  return std::nullopt;
}

std::optional<Intent> usurp(const Situation& now) {
  const Beliefs& beliefs = now.beliefs;
  if (beliefs.phase != Phase::kPlaying || !beliefs.leader ||
      beliefs.people[*beliefs.leader].is_on(now.team()))
    return std::nullopt;
  const bool has_just_voted = now.deeds.voted_at >= beliefs.round_began &&
                              beliefs.tick - now.deeds.voted_at < now.settings.linger_ticks;
  const std::optional<int> choice = heir(beliefs, now.team());
  if (has_just_voted || !choice || 2 * beliefs.count_here(now.team()) <= beliefs.population)
    return std::nullopt;
  return Intent{.act = Act::kVote,
                .why = {"usurp", "its team has most of the room, but not the lead"},
                .players = Players().set(*choice)};
}

std::optional<Intent> hand_over(const Situation& now, Rendezvous& rendezvous) {
  const Beliefs& beliefs = now.beliefs;
  if (beliefs.phase != Phase::kPlaying || !beliefs.leader) return std::nullopt;
  const Person& leader = beliefs.people[*beliefs.leader];
  if (!leader.is_on(now.team()) || !may_travel(now, *leader.role)) return std::nullopt;
  const std::optional<int> next = heir(beliefs, now.team());
  const bool leads = beliefs.leader == beliefs.self;
  if (!next || next == beliefs.leader || !(leads || (next == beliefs.self && leader.speaks)))
    return std::nullopt;
  const int other = leads ? *next : *beliefs.leader;

  if (!beliefs.company) {
    if (!now.seen.world.position) return Intent{.why = {"hand over", "it needs to see where it is"}};
    // The heir opens, so that the leader's GRANT is not cooling down when its partner comes.
    const int size = now.seen.room_size.value_or(kMinRoomSize);
    return rendezvous.approach(now, {other, !leads, meeting_spot(now.team(), Business::kHandover, size)});
  }
  if (!beliefs.company->others[other]) return rendezvous.keep_the_door(now, Players().set(other));
  const Item item = leads ? Item::kPass : Item::kTake;
  if (now.can_use(item) && (leads || now.seen.whisper.offer == OfferSign::kLead))
    return Intent{.act = Act::kUse, .why = {"hand over", "a leader cannot change rooms"}, .item = item};
  if (beliefs.tick - beliefs.company->last_event > now.settings.linger_ticks + 4 * now.deeds.delay)
    return std::nullopt;
  return Intent{Act::kStay, {"hand over", "waiting for the other's part"}};
}

}  // namespace crewpilot::persephone
