#include "bot/among_them/imposter.h"

#include "bot/among_them/hunter.h"
#include "bot/among_them/patrol.h"
#include "bot/among_them/suspicion.h"
#include "nav/ranking.h"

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
      was_ready_ = false;
      hunter_.rest();
    }
    // Within a round, only a kill starts the cooldown again.
    const bool ready = now.seen.play.kill_ready;
    if (std::exchange(was_ready_, ready) && !ready) plan_escape(now);
    if (std::optional<Intent> intent = flee(now)) return *std::move(intent);
    if (!ready) return fake_task(now);
    fake_.reset();
    if (std::optional<Intent> intent = hunter_.pursue(now)) return *std::move(intent);
    return patrol_.next(now, "it is looking for someone alone");
  }

  Ballot vote(const Situation& now) override {
    std::array<int, kColorCount> scores = hearsay(now.beliefs);
    const std::vector<Seat>& seats = now.seen.vote.seats;
    for (const Seat& seat : seats) {
      if (seat.vote >= 0 && seat.color != now.beliefs.self) ++scores[seats[seat.vote].color];
    }
    for (Color color = 0; color < kColorCount; ++color) {
      if (hunter_.is_teammate(now.beliefs, color)) scores[color] = 0;
    }
    Ballot ballot = ballot_from(now, scores, "the others already suspect them");
    // Where it has been is true, but not worth telling if a body lies there.
    const auto lies_here = [&](const Figure& body) {
      return std::ranges::count(now.beliefs.rooms_visited, now.map.source.room_at(body.position)) != 0;
    };
    if (std::ranges::none_of(now.beliefs.bodies, lies_here)) ballot.say = alibi(now.beliefs);
    return ballot;
  }

 private:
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
    const Ranking ranking(now.map, here, false);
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
    const Goal goal{kId, Region::disc(*escape_, kThere), !hunter_.is_watched(now, here), true};
    return Intent{goal, Intent::Act::kNone, {"flee", "it has just killed"}};
  }

  Intent fake_task(const Situation& now) {
    const auto& stations = now.map.source.stations;
    if (stations.empty()) return patrol_.next(now, "there is no task to fake");
    if (fake_ && stations[*fake_].area.contains(*now.seen.play.position)) ++ticks_faking_;
    if (!fake_ || ticks_faking_ > now.settings.assumed.task_complete_ticks ||
        now.navigator.is_banned(goal_id(Target::kStation, *fake_))) {
      const Ranking ranking(now.map, *now.seen.play.position, false);
      scores_.clear();
      for (int i = 0; i < kFakeChoices; ++i) {
        const int station = now.random.below(static_cast<int>(stations.size()));
        scores_.push_back({station, station == fake_ ? INT_MAX : ranking.to(station)});
      }
      fake_ = std::ranges::min(scores_, {}, &Weighed::score).option;
      ticks_faking_ = 0;
    }
    return {Goal{goal_id(Target::kStation, *fake_), {stations[*fake_].area}},
            Intent::Act::kNone,
            {"fake", "the kill is cooling down", scores_}};
  }

  Hunter hunter_;
  Patrol patrol_;
  int round_ = 0;
  bool was_ready_ = false;
  std::optional<WorldPos> escape_;
  std::optional<int> fake_;
  int ticks_faking_ = 0;
  Scores scores_;
};

}  // namespace

std::unique_ptr<Policy> make_imposter_policy() { return std::make_unique<ImposterPolicy>(); }

}  // namespace crewpilot::among_them
