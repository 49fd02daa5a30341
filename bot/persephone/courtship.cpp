#include "bot/persephone/courtship.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

constexpr int kHurrySeconds = 3;  // A round this short leaves no time for the walk to a spot.

Intent use(Item item, Players players, std::string_view reason) {
  return {.act = Act::kUse, .why = {"swap", reason}, .item = item, .players = players};
}

bool is_hurried(const Situation& now) {
  const std::vector<RoundPlan>& rounds = now.seen.briefing.rounds;
  const int round = now.beliefs.round;
  return round >= 1 && round <= std::ssize(rounds) && rounds[round - 1].seconds &&
         *rounds[round - 1].seconds <= kHurrySeconds;
}

bool is_partner(const Situation& now, int player) {
  return is_key(now.role()) && now.beliefs.people[player].role == partner_of(now.role());
}

}  // namespace

std::optional<Intent> keep_the_door(const Situation& now, Players wanted) {
  const std::optional<Who>& asking = now.seen.whisper.wants_in;
  const bool is_welcome = asking && asking->player && wanted[*asking->player];
  if (is_welcome && now.can_use(Item::kGrant))
    return Intent{.act = Act::kUse, .why = {"meet", "the right one is asking"}, .item = Item::kGrant};
  // Nobody can be refused, and the first to ask is the first in. Only a new whisper clears the queue.
  const int patience = now.settings.linger_ticks / (asking && !is_welcome ? 4 : 1) + 4 * now.deeds.delay;
  if (now.beliefs.tick - now.beliefs.company->last_event > patience) return std::nullopt;
  return Intent{Act::kStay, {"meet", "lingering for the other to ask"}};
}

// Whoever claims to be the partner; and failing that, anyone who might be.
Players Courtship::worth_a_swap(const Situation& now) {
  const Beliefs& beliefs = now.beliefs;
  Players partners;
  Players strangers;
  if (beliefs.has_qualified(now.team()) || !(is_key(now.role()) || now.settings.plain_asks)) return {};
  for (int player = 0; player < kMaxPlayers; ++player) {
    const Person& person = beliefs.people[player];
    if (player == beliefs.self || !beliefs.is_here(player) || person.swapped) continue;
    partners[player] = is_partner(now, player);
    strangers[player] = !person.role;
  }
  return partners.any() ? partners : strangers;
}

std::optional<Intent> Courtship::step(const Situation& now) {
  const Beliefs& beliefs = now.beliefs;
  const Players wanted = worth_a_swap(now);
  if (beliefs.company) return in_whisper(now, wanted);
  if (wanted.none()) return std::nullopt;
  if (!now.seen.world.position) return Intent{.why = {"meet", "it needs to see where it is"}};
  const std::optional<int> other = choose(now, wanted);
  if (!other) return std::nullopt;

  const Person& person = beliefs.people[*other];
  const bool knows_the_custom = is_partner(now, *other) && person.plan != Claim::Plan::kNone;
  Date date{*other, knows_the_custom ? now.role() == principal_of(now.team()) : now.can_use(Item::kGrant)};
  if (knows_the_custom && !is_hurried(now))
    date.spot = meeting_spot(now.team(), Business::kSwap, now.seen.room_size.value_or(kMinRoomSize));
  return rendezvous_.approach(now, date);
}

// It keeps to one until that has taken too long, and then prefers an open whisper, and then the nearest.
std::optional<int> Courtship::choose(const Situation& now, Players wanted) {
  const Beliefs& beliefs = now.beliefs;
  if (target_ && target_since_ < beliefs.round_began) target_.reset();
  if (target_ && beliefs.tick - target_since_ > 2 * now.settings.linger_ticks)
    shun(now, Players().set(*target_));
  if (target_ && wanted[*target_]) return target_;
  target_.reset();
  int least = INT_MAX;
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (!wanted[player] || (player == beliefs.leader && beliefs.phase != Phase::kPlaying)) continue;
    const Person& person = beliefs.people[player];
    int cost = std::max(0, shunned_until_[player] - beliefs.tick) * kMaxRoomSize;
    cost += beliefs.sees(player) ? chebyshev(person.position - *now.seen.world.position) : kMaxRoomSize;
    cost += beliefs.sees(player) && person.whispering ? 0 : kMaxRoomSize / 2;
    if (cost < least) std::tie(least, target_) = std::pair{cost, player};
  }
  target_since_ = beliefs.tick;
  return target_;
}

void Courtship::shun(const Situation& now, Players players) {
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (players[player]) shunned_until_[player] = now.beliefs.tick + now.settings.shun_ticks;
  }
  target_.reset();
}

std::optional<Intent> Courtship::in_whisper(const Situation& now, Players wanted) {
  const Company& company = *now.beliefs.company;
  const int tick = now.beliefs.tick;
  if (wanted.none()) return std::nullopt;
  const Players present = wanted & company.others;
  if (present.none()) {
    // The others in it are of no interest, and have had what they came for.
    if (company.others.any() && !now.seen.whisper.wants_in)
      return Intent{.why = {"swap", "nobody here is wanted"}};
    if (std::optional<Intent> waiting = keep_the_door(now, wanted)) return waiting;
    if (target_) shun(now, Players().set(*target_));
    return Intent{.why = {"meet", "nobody came"}};
  }

  const WhisperView& whisper = now.seen.whisper;
  const bool can_offer = now.deeds.offered_at < company.last_entry && now.can_use(Item::kRoleOffer);
  const bool can_accept = whisper.offer == OfferSign::kRole && now.can_use(Item::kRoleAccept);
  // An offer is the quicker way to take one, but with a third player there it could take the wrong one.
  if (whisper.picker || (can_accept && (!can_offer || company.others.count() > 1)))
    return use(Item::kRoleAccept, present, "there is an offer to take");
  if (can_offer) return use(Item::kRoleOffer, present, "this may be its partner");

  // For a known partner it sits out a whole cooldown, its own or the other's.
  const std::optional<int> partner =
      is_key(now.role()) ? now.beliefs.here_as(partner_of(now.role())) : std::nullopt;
  const int patience =
      now.settings.linger_ticks + (partner && present[*partner] ? now.settings.item_cooldown : 0);
  if (tick - company.last_event > patience + 4 * now.deeds.delay) {
    shun(now, present);
    return Intent{.why = {"swap", "the offer was not taken"}};
  }
  Intent intent{Act::kStay, {"swap", "waiting for the other's answer, or a cooldown"}};
  if (now.settings.talk && greeted_at_ < company.last_entry && tick - greeted_at_ > kWhisperCooldownTicks) {
    greeted_at_ = tick;
    intent.say = phrase({now.role()}) + ". SWAP ROLES?";
  }
  return intent;
}

}  // namespace crewpilot::persephone
