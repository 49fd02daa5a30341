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

// How much each aim adds to the score for sending a player, or takes from it.
constexpr int kOwnPair = 100;
constexpr int kEnding = 50;
constexpr int kOtherPair = 20;

struct Pair {
  std::optional<int> principal, helper;  // The members of the pair who are in this room.
  bool qualified = false;

  Pair(const Beliefs& beliefs, Team team)
      : principal(beliefs.here_as(principal_of(team))),
        helper(beliefs.here_as(partner_of(principal_of(team)))),
        qualified(beliefs.has_qualified(team)) {}
  [[nodiscard]] bool is_split() const { return !qualified && principal.has_value() != helper.has_value(); }
  [[nodiscard]] int lone() const { return principal ? *principal : *helper; }
};

class HostageScorer {
 public:
  HostageScorer(const Situation& now, bool coin)
      : now_(now),
        beliefs_(now.beliefs),
        coin_(coin),
        margin_(2 * beliefs_.count_here(now.team()) - beliefs_.population),
        own_(beliefs_, now.team()),
        other_(beliefs_, opponent_of(now.team())) {
    // If only the bot's team shouts, a silent player is an opponent, perhaps a key player who needs to cross,
    // so keep them. Otherwise they could as well be a teammate who needs to, so send them.
    const bool holds_strangers = now.settings.sabotage && speakers(now.team()) > 1 && !is_contested();
    for (int player = 0; player < kMaxPlayers; ++player) {
      const Person& person = beliefs_.people[player];
      const int stranger = holds_strangers ? -1 : 4;
      worth_[player] = !person.role ? stranger : is_key(*person.role) ? -2 : person.is_on(now.team()) ? 0 : 3;
    }
    if (!now.is_last_round()) {
      if (now.settings.sabotage) keep_apart();
      unite();
    }
    // The ending counts only if both teams qualify, which a pair that is still split cannot do in this round.
    const bool is_moot = own_.is_split() || (other_.is_split() && beliefs_.people[other_.lone()].speaks);
    if (now.is_last_round() || (now.may_be_last_round() && !is_moot)) decide_ending();
  }

  [[nodiscard]] int worth(int player) const { return worth_[player]; }
  [[nodiscard]] std::string_view reason() const { return reason_; }

 private:
  [[nodiscard]] std::ptrdiff_t speakers(Team team) const {
    return std::ranges::count_if(beliefs_.people, [&](const Person& p) { return p.speaks && p.is_on(team); });
  }
  // The other team's leaders are likely to reason as this one does.
  [[nodiscard]] bool is_contested() const { return speakers(opponent_of(now_.team())) > 0; }

  // Whether some of its own team are likely not to know the convention, and so the other leader too. With
  // a silent team against one that shouts, silence shows only who is an opponent.
  [[nodiscard]] bool has_silent_teammates() const {
    if (speakers(now_.team()) <= 1) return true;
    for (int player = 0; player < kMaxPlayers; ++player) {
      const Person& person = beliefs_.people[player];
      if (player == beliefs_.self || !beliefs_.is_here(player) || person.speaks) continue;
      if (is_contested() || person.is_on(now_.team()) || person.color == now_.team()) return true;
    }
    return false;
  }

  void weigh(std::optional<int> player, bool send, int stake) {
    if (player) worth_[*player] += send ? stake : -stake;
  }

  // If both leaders send their half of a pair, it stays split. So only the room where the team has a majority
  // sends, or with no majority the helper goes. If that has failed once, the choice is random.
  void unite() {
    if (own_.qualified) return;
    if (!own_.is_split()) {
      weigh(own_.principal, false, kOwnPair);
      return weigh(own_.helper, false, kOwnPair);
    }
    bool send = margin_ > 0 || (margin_ == 0 && own_.helper);
    if (beliefs_.round > 1 && (margin_ == 0 || is_contested())) send = coin_;
    send = send || has_silent_teammates();
    weigh(own_.lone(), send, kOwnPair);
    reason_ = send ? "sending a key player to its partner" : "the partner should be sent here";
  }

  // This waits until the bot's own pair is united. Otherwise two leaders who both did it would draw.
  void keep_apart() {
    if (other_.qualified || own_.is_split()) return;
    if (other_.principal && other_.helper) {
      weigh(other_.helper, true, kOtherPair);
      weigh(other_.principal, false, kOtherPair);
      reason_ = "splitting the other team's pair";
    } else if (other_.is_split()) {
      const bool partner_is_coming = beliefs_.people[other_.lone()].speaks && margin_ > 0;
      weigh(other_.lone(), partner_is_coming, kOtherPair);
      reason_ = "keeping the other team's pair apart";
    }
  }

  // If both teams qualify, the Shades need Hades and Persephone in one room. If they are apart, exactly one
  // must be sent. That is a guess against a leader who knows it, and easy against one who does not.
  void decide_ending() {
    const bool wants_together = now_.team() == Team::kShades;
    if (own_.principal && other_.principal) {
      weigh(other_.principal, !wants_together, kEnding);
      weigh(own_.principal, false, kEnding);
    } else if (own_.principal || other_.principal) {
      weigh(own_.principal ? own_.principal : other_.principal, is_contested() ? coin_ : wants_together,
            kEnding);
    } else {
      return;
    }
    reason_ = wants_together ? "Hades must end with Persephone" : "Persephone must end away from Hades";
  }

  const Situation& now_;
  const Beliefs& beliefs_;
  bool coin_;
  int margin_;  // Positive if its team has most of the room.
  Pair own_, other_;
  std::array<int, kMaxPlayers> worth_{};
  std::string_view reason_ = "no key player needs to move";
};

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

Intent choose_hostages(const Situation& now, bool coin) {
  const HostageScorer scorer(now, coin);
  Intent intent{Intent::Act::kSend, {"select", scorer.reason()}};
  Scores& scores = intent.why.scores;
  for (const SelectView::Candidate& item : now.seen.select.items) {
    if (item.who.player) scores.push_back({*item.who.player, scorer.worth(*item.who.player)});
  }
  // Ties are broken differently in each round.
  const auto rank = [&](Weighed w) {
    return std::pair{-w.score, (w.option + 7 * now.beliefs.round) % kMaxPlayers};
  };
  std::ranges::sort(scores, {}, rank);
  const int need = std::min(now.seen.select.need.value_or(1), static_cast<int>(scores.size()));
  for (int i = 0; i < need; ++i) intent.players.set(scores[i].option);

  // Players can still swap during the selection, so commit early only if our pair does not need the time.
  const Pair own(now.beliefs, now.team());
  const bool may_be_swapping = now.beliefs.strangers_here() > 0 || (own.principal && own.helper);
  intent.commit = own.qualified || !may_be_swapping;
  return intent;
}

}  // namespace crewpilot::persephone
