#include "bot/among_them/imposter.h"

#include "bot/among_them/reckoning.h"
#include "bot/among_them/tactics/hunter.h"
#include "bot/among_them/tactics/patrol.h"
#include "bot/among_them/tactics/speaker.h"

namespace crewpilot::among_them {
namespace {

constexpr int kFarEnough = 200;  // From a kill.
constexpr int kFakeChoices = 4;  // A fake task is the nearest of this many random stations.

class ImposterPolicy final : public Policy {
 public:
  Intent decide(const Situation& now) override {
    if (!now.beliefs.alive) return {.why = {"dead", "a dead imposter can do nothing"}};
    patrol_.look(now);
    if (std::exchange(round_, now.beliefs.round) != now.beliefs.round) {
      escape_.reset();
      fake_.reset();
      own_kill_.reset();
      was_ready_ = false;
      hunter_.rest();
    }
    const WinForecast odds = reckon(now.beliefs, now.settings);
    // Within a round, only a kill starts the cooldown again.
    const bool ready = now.seen.play.kill_ready;
    if (std::exchange(was_ready_, ready) && !ready) after_kill(now, odds);
    if (std::optional<Intent> intent = self_report(now)) return *std::move(intent);
    if (std::optional<Intent> intent = flee(now)) return *std::move(intent);

    if (std::optional<Intent> intent = hunter_.pursue(now, reason_to_risk_it(now, odds))) {
      fake_.reset();
      return *std::move(intent);
    }
    const bool is_soon = ready || odds.cooldown - now.beliefs.cooling_for <= now.settings.search_lead;
    return is_soon ? patrol_.next(now, "it is looking for someone alone") : fake_task(now);
  }

  Ballot vote(const Situation& now) override {
    const std::vector<Seat>& seats = now.seen.vote.seats;
    const int waited = now.beliefs.tick - now.beliefs.meeting->began;
    const auto is_pending = [&](const Seat& seat) {
      return seat.alive && seat.vote == kNoVote && !is_ours(now, seat.color);
    };
    crew_give_reasons_ = crew_give_reasons_ || has_heard_reasons(now);
    Ballot ballot{.final = waited >= now.settings.listen_ticks && (std::ranges::none_of(seats, is_pending) ||
                                                                   waited >= 2 * now.settings.listen_ticks),
                  .say = speaker_.speak(now, [&] { return cover_story(now); }),
                  .why = {"skip", "no vote would eject crew, and a skip shields us"}};
    // An accusation waits for the others to speak, and they may have shown since that it would be unwise.
    if (crew_give_reasons_ && !ballot.say.empty()) ballot.say = cover_story(now);
    if (!now.beliefs.knows_teammates) {
      ballot.why.reason = "it was not shown its teammates, and anyone may be one";
      return ballot;
    }
    // A partner's vote counts for more than all the others.
    int most = 0;
    for (int seat = 0; seat < std::ssize(seats); ++seat) {
      if (!seats[seat].alive || is_ours(now, seats[seat].color)) continue;
      int score = now.beliefs.meeting->accused[seats[seat].color];
      for (const Seat& voter : seats) {
        if (voter.vote == seat) score += is_ours(now, voter.color) ? 4 * kMaxPlayers : 2;
      }
      ballot.why.scores.push_back({seats[seat].color, score});
      if (score > most) std::tie(ballot.seat, most) = std::pair{seat, score};
    }
    const auto against_us = [&](const Seat& voter) {
      return voter.vote >= 0 && is_ours(now, seats[voter.vote].color);
    };
    const auto is_with_us = [&](const Seat& voter) { return voter.vote == ballot.seat; };
    const auto partner_skipped = [&](const Seat& voter) {
      return is_ours(now, voter.color) && voter.vote == kSkipVote;
    };
    const bool outvoted =
        std::ranges::count_if(seats, against_us) > std::ranges::count_if(seats, is_with_us) + 1;
    if (outvoted || std::ranges::any_of(seats, partner_skipped)) ballot.seat = kSkipVote;
    if (ballot.seat != kSkipVote)
      std::tie(ballot.why.stage, ballot.why.reason) = std::pair{"vote", "the others already suspect them"};
    return ballot;
  }

 private:
  [[nodiscard]] bool is_ours(const Situation& now, Color color) const {
    return color == now.beliefs.self || hunter_.is_teammate(now.beliefs, color);
  }

  // Crew who give reasons, or vouch for each other, also notice who accuses with nothing to show.
  [[nodiscard]] bool has_heard_reasons(const Situation& now) const {
    return std::ranges::any_of(now.seen.vote.seats, [&](const Seat& seat) {
      return (now.beliefs.meeting->reasoners & only(seat.color)) != 0 && !is_ours(now, seat.color);
    });
  }

  // The bot says truly where it was, unless a body lies there. Partners accuse the same player, so that bots
  // which follow the chat vote for that one.
  [[nodiscard]] std::string cover_story(const Situation& now) const {
    const auto lies_here = [&](const Figure& body) {
      return std::ranges::count(now.beliefs.rooms_visited, now.map.source.room_at(body.position)) != 0;
    };
    std::string story = std::ranges::none_of(now.beliefs.bodies, lies_here) ? alibi(now.beliefs) : "";
    if (!now.settings.accuse || crew_give_reasons_ || !now.beliefs.knows_teammates) return story;
    for (const Seat& seat : now.seen.vote.seats) {
      if (!seat.alive || is_ours(now, seat.color)) continue;
      return fmt::format("{}{}{} sus", story, story.empty() ? "" : ". ", now.beliefs.name(seat.color));
    }
    return story;
  }

  // Whether the crew's tasks would be done before these kills were, if it lost another cooldown.
  static bool is_short_of_time(const WinForecast& odds, int kills) {
    return odds.ticks_to_finish < (odds.rounds_for(kills) + 1) * odds.cooldown;
  }

  // Why to kill in front of witnesses, or empty if there is no reason. Partners' cooldowns end together, so
  // they reach the same answer at the same time.
  static std::string_view reason_to_risk_it(const Situation& now, const WinForecast& odds) {
    if (odds.kills_to_parity() <= 1) return "this kill wins";
    if (now.beliefs.cooling_for < odds.cooldown + now.settings.witness_patience) return {};
    if (odds.next_kills_win()) return "this kill and its partner's win";
    return is_short_of_time(odds, odds.kills_to_parity()) ? "the crew would finish before a safer chance came"
                                                          : "";
  }

  // A report resets the kill cooldown, and the later it comes, the more cooldown is wasted. So when time is
  // short the bot reports its own kill, once its partner has had time to kill too.
  void after_kill(const Situation& now, const WinForecast& odds) {
    plan_escape(now);

    const bool partner_can_win = odds.imposters > 1 && odds.kills_to_parity() <= 1;
    if (!now.settings.self_report || partner_can_win || !is_short_of_time(odds, odds.kills_to_parity()))
      return;
    own_kill_ = hunter_.last_struck();
    const int spare = odds.ticks_to_finish - odds.rounds_for(odds.kills_to_parity() - 1) * odds.cooldown;
    const int grace = std::clamp(spare / 2, now.settings.partner_grace, 3 * now.settings.partner_grace);
    report_at_ = odds.imposters > 1 ? odds.cooldown + grace : 0;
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
    fake_.reset();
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

  Intent fake_task(const Situation& now) {
    const auto& stations = now.map.source.stations;
    if (stations.empty()) return patrol_.next(now, "there is no task to fake");
    if (fake_ && stations[*fake_].area.contains(*now.seen.play.position)) ++ticks_faking_;
    // Leaving just as the counter falls makes someone else's task look like its own.
    const int duration = now.beliefs.rules.task_complete_ticks;
    const bool fell = std::exchange(tasks_done_, now.beliefs.tasks_done) != now.beliefs.tasks_done;
    if (!fake_ || ticks_faking_ > (fell ? duration * 7 / 8 : duration * 5 / 4) ||
        now.navigator.is_banned(goal_id(Target::kStation, *fake_))) {
      const StationRanking ranking(now.map, *now.seen.play.position, false);
      scores_.clear();
      for (int i = 0; i < kFakeChoices; ++i) {
        const int station = now.random.below(static_cast<int>(stations.size()));
        scores_.push_back({station, station == fake_ ? INT_MAX : ranking.to(station)});
      }
      fake_ = std::ranges::min(scores_, {}, &Weighed::score).option;
      ticks_faking_ = 0;
    }
    return {station_goal(now.map, *fake_), Intent::Act::kNone, {"fake", "the kill is cooling down", scores_}};
  }

  Hunter hunter_;
  Patrol patrol_;
  Speaker speaker_;
  std::optional<Figure> own_kill_;  // The bot's victim, if it means to report the body.
  int report_at_ = 0;
  int round_ = 0;
  bool was_ready_ = false;
  bool crew_give_reasons_ = false;
  std::optional<WorldPos> escape_;
  std::optional<int> fake_;
  int ticks_faking_ = 0;
  int tasks_done_ = 0;
  Scores scores_;
};

}  // namespace

std::unique_ptr<Policy> make_imposter_policy() { return std::make_unique<ImposterPolicy>(); }

}  // namespace crewpilot::among_them
