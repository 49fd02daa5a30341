#include "bot/persephone/partner_search.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

Intent use(Item item, Players players, std::string_view reason) {
  return {.act = Act::kUse, .why = {"swap", reason}, .item = item, .players = players};
}

bool is_partner(const Situation& now, int player) {
  return is_key(now.role()) && now.beliefs.people[player].role == partner_of(now.role());
}

bool follows_convention(const Situation& now, int player) {
  return is_partner(now, player) && now.beliefs.people[player].plan != Claim::Plan::kNone;
}

// The players in this room whose role is unknown, and whose colour does not rule them out.
Players strangers(const Situation& now) {
  Players found;
  for (int player = 0; player < kMaxPlayers; ++player) {
    const Person& person = now.beliefs.people[player];
    found[player] = now.beliefs.is_here(player) && person.may_be_key_of(now.team()) && !person.swapped;
  }
  return found;
}

// A host who has company seldom admits anyone, and a third member could take the offer.
bool is_alone_in_whisper(const Situation& now, int player) {
  const Person& host = now.beliefs.people[player];
  return std::ranges::none_of(now.seen.world.players, [&](const Figure& figure) {
    return figure.whispering && figure.who.player != player &&
           in_range(figure.position, host.position, kNearRange);
  });
}

// A careful player swaps roles only with one whose colour it has seen. The swap also rules out an opponent
// without starting a role item's cooldown. Returns nullopt once it is time for roles.
std::optional<Intent> swap_colors(const Situation& now, Players present) {
  const Beliefs& beliefs = now.beliefs;
  const WhisperView& whisper = now.seen.whisper;
  if (whisper.picker && whisper.picker->swap == Swap::kColor)
    return use(Item::kColorAccept, present, "there is an offer of colours to take");
  if (whisper.picker || whisper.offer == OfferSign::kRole) return std::nullopt;

  bool is_unseen = false;
  bool is_silent = false;
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (!present[player] || beliefs.people[player].color) continue;
    is_unseen = true;
    is_silent = is_silent || !beliefs.people[player].speaks;
  }
  const bool is_offered = whisper.offer == OfferSign::kColor;
  if (!is_silent && !(is_unseen && is_offered)) return std::nullopt;

  const int entered = beliefs.company->last_entry;
  // An offer of roles would hide one of colours, so it waits its turn.
  const bool can_offer = now.control.offered_color_at < entered && now.can_use(Item::kColorOffer) &&
                         (is_offered || now.control.offered_at < entered);
  if (is_offered && now.can_use(Item::kColorAccept) && (!can_offer || now.can_rely_on(Item::kColorAccept)))
    return use(Item::kColorAccept, present, "there is an offer of colours to take");
  if (can_offer) return use(Item::kColorOffer, present, "a stranger may want to see its team first");
  const int waited = beliefs.tick - std::max(entered, now.control.offered_color_at);
  if (waited <= now.settings.linger_ticks / 4 + 4 * now.control.delay)
    return Intent{Act::kStay, {"swap", "waiting for the other's colour"}};
  // Showing a role needs nothing of the other, who may be cooling down or have lost count of its swaps.
  if (!beliefs.company->showed[beliefs.self] && now.can_use(Item::kShowRole))
    return use(Item::kShowRole, present, "no colours were swapped, so it shows its team this way");
  return std::nullopt;
}

}  // namespace

// The players who claim to be the bot's partner, or if there are none, those whose role is unknown.
Players PartnerSearch::worth_a_swap(const Situation& now) {
  const Beliefs& beliefs = now.beliefs;
  Players partners;
  if (beliefs.has_qualified(now.team()) || !(is_key(now.role()) || now.settings.plain_asks)) return {};
  for (int player = 0; player < kMaxPlayers; ++player) {
    const Person& person = beliefs.people[player];
    if (player == beliefs.self || !beliefs.is_here(player) || person.swapped) continue;
    partners[player] = is_partner(now, player);
  }
  return partners.any() ? partners : strangers(now);
}

std::optional<Intent> PartnerSearch::step(const Situation& now) {
  const Beliefs& beliefs = now.beliefs;
  const Players wanted = worth_a_swap(now);
  if (beliefs.company) return in_whisper(now, wanted);
  if (wanted.none()) return std::nullopt;
  if (!now.seen.world.position) return Intent{.why = {"meet", "it needs to see where it is"}};
  const std::optional<int> other = choose(now, wanted);
  if (!other) return std::nullopt;

  const bool is_arranged = follows_convention(now, *other);
  // Nobody in earshot of its whisper can open one, so hosting again would shut out a player who only hosts.
  const bool can_host = now.can_rely_on(Item::kGrant) && !declined_[*other];
  Meeting meeting{*other, is_arranged ? now.role() == principal_of(now.team()) : can_host};
  if (is_arranged && !now.is_hurried())
    meeting.spot = meeting_spot(now.team(), MeetingPurpose::kSwap, now.seen.room_size.value_or(kMinRoomSize));
  return rendezvous_.approach(now, meeting);
}

// Keeps the current target until it times out. A new one is preferably a teammate or alone in a whisper, and
// then the nearest.
std::optional<int> PartnerSearch::choose(const Situation& now, Players wanted) {
  const Beliefs& beliefs = now.beliefs;
  if (target_ && target_since_ < beliefs.round_began) target_.reset();
  if (target_ && beliefs.tick - target_since_ > 2 * now.settings.linger_ticks) {
    declined_.reset(*target_);
    shun(now, Players().set(*target_));
  }
  if (target_ && wanted[*target_]) return target_;
  target_.reset();
  int least = INT_MAX;
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (!wanted[player] || (player == beliefs.leader && beliefs.phase != Phase::kPlaying)) continue;
    const Person& person = beliefs.people[player];
    int cost = std::max(0, shunned_until_[player] - beliefs.tick) * kMaxRoomSize;
    cost += beliefs.sees(player) ? chebyshev(person.position - *now.seen.world.position) : kMaxRoomSize;
    if (beliefs.sees(player) && person.whispering) {
      cost += is_alone_in_whisper(now, player) ? 0 : 2 * kMaxRoomSize;
    } else {
      cost += kMaxRoomSize / 2;
    }
    cost += person.color ? 0 : kMaxRoomSize / 2;
    if (cost < least) std::tie(least, target_) = std::pair{cost, player};
  }
  target_since_ = beliefs.tick;
  return target_;
}

void PartnerSearch::shun(const Situation& now, Players players) {
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (players[player]) shunned_until_[player] = now.beliefs.tick + now.settings.shun_ticks;
  }
  target_.reset();
}

std::optional<Intent> PartnerSearch::in_whisper(const Situation& now, Players wanted) {
  const Company& company = *now.beliefs.company;
  const int tick = now.beliefs.tick;
  if (wanted.none()) return std::nullopt;
  const Players present = (wanted | strangers(now)) & company.others;
  if (present.none()) {
    // Leave a whisper whose other members are of no use, unless someone asks to enter and could swap there.
    if (company.others.any() && (!now.seen.whisper.wants_in || now.beliefs.bystanders({}).any()))
      return Intent{.why = {"swap", "nobody here is wanted"}};
    // A partner who named no meeting spot may be lying, so unknown players are admitted too.
    const bool is_arranged = target_ && follows_convention(now, *target_);
    if (auto waiting = rendezvous_.wait_and_admit(now, is_arranged ? wanted : wanted | strangers(now)))
      return waiting;
    if (target_) {
      declined_.set(*target_);
      shun(now, Players().set(*target_));
    }
    return Intent{.why = {"meet", "nobody came"}};
  }

  // Any member can take an offer, and the picker's cursor can slip to any member's.
  if (now.beliefs.bystanders(present).any()) {
    shun(now, present);
    return Intent{.why = {"swap", "somebody else could take the offer"}};
  }

  if (std::optional<Intent> colors = swap_colors(now, present)) return colors;

  const WhisperView& whisper = now.seen.whisper;
  const bool can_offer = now.control.offered_at < company.last_entry && now.can_use(Item::kRoleOffer);
  const bool can_accept = whisper.offer == OfferSign::kRole && now.can_use(Item::kRoleAccept);
  // Offering back is quicker than accepting, but with a third player it could match the wrong offer.
  if (whisper.picker ||
      (can_accept && (!can_offer || !now.can_rely_on(Item::kRoleOffer) || company.others.count() > 1)))
    return use(Item::kRoleAccept, present, "there is an offer to take");
  if (can_offer) return use(Item::kRoleOffer, present, "this may be its partner");

  // For a known partner or teammate, wait out a whole cooldown, since either side's may be running.
  const std::optional<int> partner =
      is_key(now.role()) ? now.beliefs.here_as(partner_of(now.role())) : std::nullopt;
  bool is_promising = partner && present[*partner];
  for (int player = 0; player < kMaxPlayers; ++player)
    is_promising = is_promising || (present[player] && now.beliefs.people[player].color == now.team());
  const int patience =
      now.settings.linger_ticks + (is_promising ? now.cooldown(Item::kRoleOffer).length() : 0);
  if (tick - std::max(company.last_event, now.control.offered_at) > patience + 4 * now.control.delay) {
    shun(now, present);
    return Intent{.why = {"swap", "the offer was not taken"}};
  }
  Intent intent{Act::kStay, {"swap", "waiting for the other's answer, or a cooldown"}};
  if (now.settings.talk && now.control.may_whisper && greeted_at_ < company.last_entry &&
      tick - greeted_at_ > kWhisperCooldownTicks) {
    greeted_at_ = tick;
    intent.say = phrase({now.role()}) + ". SWAP ROLES?";
  }
  return intent;
}

}  // namespace crewpilot::persephone
