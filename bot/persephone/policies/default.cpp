// Plays to win: says who it is, takes the room's lead where its team can, and brings its key pair together.
#include "bot/persephone/announcer.h"
#include "bot/persephone/leadership.h"
#include "bot/persephone/partner_search.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

class Default final : public Policy {
 public:
  Intent decide(const Situation& now) override {
    if (std::exchange(round_, now.beliefs.round) != now.beliefs.round) {
      coin_ = now.random.below(2) == 0;
      listening_since_.reset();
      has_listened_ = !now.settings.talk;
    }
    if (now.seen.view == View::kSummit) return {Act::kStay, {"summit", "the choices are already made"}};
    Intent intent = choose(now);
    // The leader's name is in the shout view, so read it before new shouts can scroll it away.
    if (now.settings.talk && now.control.may_shout && now.beliefs.read_at >= now.beliefs.round_began)
      intent.say = announcer_.shout(now, own_claim(now));
    return intent;
  }

 private:
  Intent choose(const Situation& now) {
    const Beliefs& beliefs = now.beliefs;
    if (now.seen.view == View::kSelect) return choose_hostages(now, coin_);
    // A view that is open when the last exchange begins would cover the result.
    const bool may_browse = beliefs.phase != Phase::kSummit || !now.may_be_last_round() ||
                            beliefs.phase_ends.value_or(0) - beliefs.tick > 48 + 4 * now.control.delay;
    if (beliefs.company && beliefs.company->info_is_stale && may_browse)
      return {Act::kReadInfo, {"swap", "checking whose role or team it has been shown"}};
    const bool is_partner_here = is_key(now.role()) && beliefs.here_as(partner_of(now.role()));
    if (!beliefs.company && may_browse) {
      if (is_listening(now)) return {Act::kReadShouts, {"listen", "everyone may say who they are"}};
      if (now.settings.usurp && !(now.is_hurried() && is_partner_here)) {
        if (std::optional<Intent> vote = usurp(now)) return *std::move(vote);
      }
    }
    // A search among strangers can take the whole round, and a leader can neither cross nor search after it.
    std::optional<Intent> busy = is_partner_here ? partner_search_.step(now) : std::nullopt;
    if (!busy && now.settings.pass_lead) busy = hand_over(now, rendezvous_);
    if (!busy && !is_partner_here) busy = partner_search_.step(now);

    const int quiet_ticks = now.settings.listen_ticks * (busy ? 4 : 1);
    const bool can_pause = !busy || (busy->act == Act::kWalk &&
                                     (!is_partner_here || now.control.progress >= Progress::kArrived));
    const bool is_free = !beliefs.company && may_browse && can_pause;
    if (now.settings.talk && is_free && beliefs.has_news && beliefs.tick - beliefs.read_at > quiet_ticks)
      return {Act::kReadShouts, {"listen", "there are new shouts"}};
    return busy ? *std::move(busy) : Rendezvous::stand_clear(now);
  }

  // True until the whole room has spoken, or the rest have had time to.
  bool is_listening(const Situation& now) {
    const Beliefs& beliefs = now.beliefs;
    if (has_listened_ || now.seen.view != View::kShout) return !has_listened_;
    if (!listening_since_) listening_since_ = beliefs.tick;
    const int waited = beliefs.tick - *listening_since_ - now.control.delay;
    has_listened_ = waited > now.settings.listen_ticks || (waited > 1 && beliefs.strangers_here() == 0);
    return !has_listened_;
  }

  [[nodiscard]] Claim own_claim(const Situation& now) const {
    using Plan = Claim::Plan;
    if (!is_key(now.role())) return {now.role()};
    if (now.beliefs.has_qualified(now.team())) return {now.role(), Plan::kDone};
    const bool is_alone = has_listened_ && now.beliefs.strangers_here() == 0 && !now.is_last_round() &&
                          !now.beliefs.here_as(partner_of(now.role()));
    return {now.role(), is_alone ? Plan::kCross : Plan::kMeet};
  }

  Announcer announcer_;
  PartnerSearch partner_search_;
  Rendezvous rendezvous_;
  int round_ = -1;
  bool coin_ = false;
  std::optional<int> listening_since_;
  bool has_listened_ = false;
};

}  // namespace

std::unique_ptr<Policy> make_default_policy() { return std::make_unique<Default>(); }

}  // namespace crewpilot::persephone
