#include "bot/among_them/imposter.h"

#include <bit>

#include "bot/among_them/reckoning.h"
#include "bot/among_them/tactics/hunter.h"
#include "bot/among_them/tactics/imposter_voter.h"
#include "bot/among_them/tactics/meeting_caller.h"
#include "bot/among_them/tactics/patrol.h"
#include "bot/among_them/tactics/task_faker.h"

namespace crewpilot::among_them {
namespace {

constexpr int kFarEnough = 200;  // From a kill.

class ImposterPolicy final : public Policy {
 public:
  Intent decide(const Situation& now) override {
    if (!now.beliefs.alive) return {.why = {"dead", "a dead imposter can do nothing"}};
    patrol_.look(now);
    caller_.look(now);
    if (std::exchange(round_, now.beliefs.round) != now.beliefs.round) {
      escape_.reset();
      faker_.rest();
      kills_by_meeting_ = own_kills_;
      own_kill_.reset();
      was_ready_ = false;
      hunter_.rest();
      if (caller_.is_free(now) && voter_.would_eject_crew(now.beliefs))
        caller_.set_out("this crew votes without thinking, and would eject one of its own");
    }
    faker_.look(now);
    const WinForecast odds = forecast(now);
    // Within a round, only a kill starts the cooldown again.
    const bool ready = now.seen.play.kill_ready;
    if (std::exchange(was_ready_, ready) && !ready) after_kill(now, odds);
    if (std::optional<Intent> intent = self_report(now)) return *std::move(intent);
    if (std::optional<Intent> intent = flee(now)) return *std::move(intent);
    const int to_wait = ready ? 0 : odds.cooldown - now.beliefs.cooling_for;
    if (is_vote_last_chance(now, odds, to_wait))
      caller_.set_out("one ejection wins, and the crew will finish before the next kill");
    if (std::optional<Intent> intent = caller_.next(now)) return *std::move(intent);

    // Until the hunt begins, it earns trust. A stand that has been begun is seen through while there is time.
    const int lead =
        now.settings.stalk_lead - (faker_.is_committed() ? now.beliefs.rules.task_complete_ticks : 0);
    const bool is_early = voter_.crew_may_reason(now.beliefs) && to_wait > std::max(0, lead);
    if (!is_early) {
      if (std::optional<Intent> intent = hunter_.pursue(now, to_wait, reason_to_risk_it(now, odds))) {
        faker_.rest();
        return *std::move(intent);
      }
    }
    const bool searches = !is_early && to_wait <= now.settings.search_lead;
    if (searches) faker_.rest();
    std::optional<Intent> fake = searches ? std::nullopt : faker_.next(now);
    return fake ? *std::move(fake) : patrol_.next(now, "it is looking for someone alone");
  }

  Ballot vote(const Situation& now) override {
    caller_.note_meeting(now);
    ColorSet ours = 0;
    for (Color color = 0; color < kColorCount; ++color)
      ours |= color == now.beliefs.self || hunter_.is_teammate(now.beliefs, color) ? only(color) : 0;
    return voter_.vote(now, forecast(now), ours);
  }

 private:
  // A partner who had made no kill by the last meeting, though the bot had, is not counted on.
  [[nodiscard]] WinForecast forecast(const Situation& now) const {
    WinForecast odds = reckon(now.beliefs, now.settings);
    const bool partner_idles = kills_by_meeting_ > 0 && std::popcount(now.beliefs.killed) <= own_kills_;
    if (partner_idles) odds.killers = 1;
    return odds;
  }

  // Whether the crew's tasks would be done before these kills were, if it lost another cooldown.
  static bool is_short_of_time(const WinForecast& odds, int kills) {
    return odds.ticks_to_finish < (odds.rounds_for(kills) + 1) * odds.cooldown;
  }

  // It lets a hasty crew scatter first, so that they do not all name the same imposter.
  [[nodiscard]] bool is_vote_last_chance(const Situation& now, const WinForecast& odds, int to_wait) const {
    constexpr int kTicksToScatter = 100;
    constexpr int kMargin = 200;  // The last tasks come slower than the forecast has them.
    return caller_.is_free(now) && voter_.crew_is_hasty(now.beliefs) && odds.kills_to_parity() <= 1 &&
           now.beliefs.round_ticks >= kTicksToScatter && odds.ticks_to_finish + kMargin < to_wait;
  }

  // A partner may be a stranger, who is counted on only when it is seen beside a victim of its own.
  [[nodiscard]] bool is_partner_poised(const Situation& now) const {
    const std::vector<Figure>& others = now.seen.play.players;
    return std::ranges::any_of(others, [&](const Figure& partner) {
      const auto is_its_prey = [&](const Figure& f) {
        return !hunter_.is_teammate(now.beliefs, f.color) &&
               in_range(f.position, partner.position, now.beliefs.rules.kill_range);
      };
      return hunter_.is_teammate(now.beliefs, partner.color) && std::ranges::any_of(others, is_its_prey);
    });
  }

  // Why to kill in front of witnesses, or empty if there is no reason.
  [[nodiscard]] std::string_view reason_to_risk_it(const Situation& now, const WinForecast& odds) const {
    if (odds.kills_to_parity() <= 1) return "this kill wins";
    const int overdue = now.beliefs.cooling_for - odds.cooldown;
    if (overdue < now.settings.witness_patience) return {};
    if (odds.next_kills_win() && is_partner_poised(now)) return "this kill and its partner's win";
    if (overdue >= now.settings.stealth_patience) return "no safer chance has come in a long time";
    if (voter_.crew_may_watch(now.beliefs)) return {};
    return is_short_of_time(odds, odds.kills_to_parity()) ? "the crew would finish before a safer chance came"
                                                          : "";
  }

  // A report resets the kill cooldown, and the later it comes, the more cooldown is wasted. So when time is
  // short the bot reports its own kill, once its partner has had time to kill too.
  void after_kill(const Situation& now, const WinForecast& odds) {
    ++own_kills_;
    plan_escape(now);

    // A hasty crew is likelier to eject the last one than a partner is to kill them.
    const bool partner_can_win =
        odds.killers > 1 && odds.kills_to_parity() <= 1 && !voter_.crew_is_hasty(now.beliefs);
    // Before the first meeting it knows nothing of the crew, and risks it only if no screen names the caller.
    const bool is_risky =
        now.beliefs.round == 0 ? !now.beliefs.rules.votes_open_on_call : voter_.crew_may_reason(now.beliefs);
    if (!now.settings.self_report || is_risky || partner_can_win ||
        !is_short_of_time(odds, odds.kills_to_parity()))
      return;
    own_kill_ = hunter_.last_struck();
    const int spare = odds.ticks_to_finish - odds.rounds_for(odds.kills_to_parity() - 1) * odds.cooldown;
    const int grace = std::clamp(spare / 2, now.settings.partner_grace, 3 * now.settings.partner_grace);
    report_at_ = odds.killers > 1 ? odds.cooldown + grace : 0;
  }

  std::optional<Intent> self_report(const Situation& now) {
    if (!own_kill_) return std::nullopt;
    // The game kills the nearest, who may not be the one that it meant.
    for (const Figure& body : now.seen.play.bodies) {
      if (in_range(body.position, own_kill_->position, 2 * now.settings.assumed.kill_range)) own_kill_ = body;
    }
    const int id = goal_id(Target::kBody, own_kill_->color);
    const Physics& physics = now.navigator.motion().physics();
    const int walk = 3 * chebyshev(own_kill_->position - *now.seen.play.position) * physics.scale /
                     std::max(1, 2 * physics.max_speed);
    if (now.navigator.is_banned(id)) own_kill_.reset();
    if (!own_kill_ || (escape_ && now.beliefs.ticks_since_reset() + walk < report_at_)) return std::nullopt;
    escape_.reset();
    const bool is_time = now.beliefs.ticks_since_reset() >= report_at_ &&
                         in_range(now.upcoming(), own_kill_->position, now.settings.assumed.report_range);
    return Intent{Goal{id, Region::disc(own_kill_->position, now.settings.assumed.report_range / 2)},
                  is_time ? Intent::Act::kUse : Intent::Act::kNone,
                  {"report", "a later report would cost more of the cooldown"}};
  }

  // To the far end of the nearest vent; with none near, to the nearest station that is far enough.
  void plan_escape(const Situation& now) {
    hunter_.rest();
    faker_.rest();
    const WorldPos here = *now.seen.play.position;
    const WaypointGraph& graph = now.map.graph;
    escape_.reset();
    int nearest = now.settings.vent_reach;
    for (int node = 0; node < graph.size(); ++node) {
      const int distance = chebyshev(graph.point(node) - here);
      for (const WaypointGraph::Edge edge : graph.edges(node)) {
        if (!edge.jump || distance >= nearest || chebyshev(graph.point(edge.to) - here) <= distance) continue;
        nearest = distance;
        escape_ = graph.point(edge.to);
      }
    }
    if (escape_) return;
    const StationRanking ranking(now.map, here, false);
    nearest = INT_MAX;
    for (int station = 0; station < std::ssize(now.map.approaches); ++station) {
      if (ranking.to(station) < kFarEnough || ranking.to(station) >= nearest) continue;
      nearest = ranking.to(station);
      escape_ = graph.point(now.map.approaches[station].node);
    }
  }

  std::optional<Intent> flee(const Situation& now) {
    constexpr int kId = goal_id(Target::kEscape, 0);
    constexpr int kThere = 12;
    const WorldPos here = *now.seen.play.position;
    if (!escape_ || in_range(here, *escape_, kThere) || now.navigator.is_banned(kId)) {
      escape_.reset();
      return std::nullopt;
    }
    const Goal goal{kId, Region::disc(*escape_, kThere), !own_kill_ && !hunter_.is_watched(now, here), true};
    return Intent{goal, Intent::Act::kNone, {"flee", "it has just killed"}};
  }

  Hunter hunter_;
  MeetingCaller caller_;
  Patrol patrol_;
  TaskFaker faker_;
  ImposterVoter voter_;
  std::optional<Figure> own_kill_;  // The bot's victim, if it means to report the body.
  int report_at_ = 0;
  int round_ = 0;
  bool was_ready_ = false;
  int own_kills_ = 0, kills_by_meeting_ = 0;
  std::optional<WorldPos> escape_;
};

}  // namespace

std::unique_ptr<Policy> make_imposter_policy() { return std::make_unique<ImposterPolicy>(); }

}  // namespace crewpilot::among_them
