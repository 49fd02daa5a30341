// A cheap yardstick that plays like the stock evidencebot_v2. It is frozen, so that figures stay comparable:
// it has no settings of its own, and shares no tactics with the other policies.
#include "bot/among_them/policy.h"

namespace crewpilot::among_them {
namespace {

// It walks and rests by turns, which makes its tasks take about 1.7 times the least possible.
constexpr int kStride = 40;
constexpr int kRest = 14;
constexpr int kNearBody = 40;
constexpr int kBeside = 8;
constexpr int kVoteTick = 100;
constexpr int kFakeTicks = 72;

class Baseline final : public Policy {
 public:
  explicit Baseline(Role role) : role_(role) {}

  Intent decide(const Situation& now) override {
    if (std::exchange(round_, now.beliefs.round) != now.beliefs.round) {
      station_.reset();
      bodies_seen_ = {};
    }
    if (std::optional<Intent> urgent = role_ == Role::kCrew ? report(now) : kill(now))
      return *std::move(urgent);
    role_ == Role::kCrew ? choose_task(now) : choose_fake(now);
    if (!station_)
      return {Goal{goal_id(Target::kPatrol, 0), Region::disc(now.map.source.home, kNearBody)},
              Intent::Act::kNone,
              {"home", "it has no task left"}};
    const Rect area = now.map.source.stations[*station_].area;
    if (!area.contains(now.upcoming()) && ++steps_ % kStride < kRest)
      return {.why = {"dawdle", "it keeps a stock bot's pace"}};
    return {Goal{goal_id(Target::kStation, *station_), {area}},
            role_ == Role::kCrew ? Intent::Act::kWork : Intent::Act::kNone,
            {role_ == Role::kCrew ? "task" : "fake",
             role_ == Role::kCrew ? "it is the nearest" : "it cannot kill now"}};
  }

  Ballot vote(const Situation& now) override {
    Ballot ballot{.final = now.beliefs.tick - now.beliefs.meeting->began >= kVoteTick,
                  .why = {"skip", "it saw nobody by a body"}};
    int latest = 0;
    for (int seat = 0; seat < std::ssize(now.seen.vote.seats); ++seat) {
      const Seat& other = now.seen.vote.seats[seat];
      if (other.alive && marked_at_[other.color] > latest)
        std::tie(ballot.seat, latest) = std::pair{seat, marked_at_[other.color]};
    }
    if (latest == 0) return ballot;
    ballot.say = fmt::format("sus {}", now.beliefs.name(now.seen.vote.seats[ballot.seat].color));
    ballot.why = {"vote", "it saw them by a body"};
    return ballot;
  }

 private:
  std::optional<Intent> report(const Situation& now) {
    const PlayView& view = now.seen.play;
    if (!view.alive || now.beliefs.bodies.empty()) return std::nullopt;
    for (const Figure& body : view.bodies) {
      if (std::exchange(bodies_seen_[body.color], true)) continue;
      for (const Figure& other : view.players) {
        if (in_range(other.position, body.position, kNearBody)) marked_at_[other.color] = now.beliefs.tick;
      }
    }
    return approach(now, now.beliefs.bodies.front(), Target::kBody, {"report", "it has seen a body"});
  }

  static std::optional<Intent> kill(const Situation& now) {
    const std::vector<Figure>& others = now.seen.play.players;
    const auto is_crew = [&](const Figure& other) { return !now.beliefs.people[other.color].teammate; };
    if (!now.seen.play.kill_ready || std::ranges::count_if(others, is_crew) != 1) return std::nullopt;
    return approach(now, *std::ranges::find_if(others, is_crew), Target::kPlayer, {"kill", "they are alone"});
  }

  static std::optional<Intent> approach(const Situation& now, const Figure& figure, Target kind,
                                        const Why& why) {
    if (now.navigator.is_banned(goal_id(kind, figure.color))) return std::nullopt;
    const bool is_close = in_range(now.upcoming(), figure.position, 2 * kBeside);
    return Intent{Goal{goal_id(kind, figure.color), Region::disc(figure.position, kBeside)},
                  is_close ? Intent::Act::kUse : Intent::Act::kNone, why};
  }

  void choose_task(const Situation& now) {
    const std::vector<Claim>& claims = now.seen.claims;
    const auto is_open = [&](int station) {
      return claims[station] != Claim::kRuledOut &&
             !now.navigator.is_banned(goal_id(Target::kStation, station));
    };
    if (station_ && is_open(*station_)) return;
    station_.reset();
    std::pair best{true, INT_MAX};
    for (int station = 0; station < std::ssize(claims); ++station) {
      const std::pair rank{
          claims[station] == Claim::kUnknown,
          chebyshev(now.map.source.stations[station].area.center() - *now.seen.play.position)};
      if (is_open(station) && rank < best) std::tie(station_, best) = std::tuple{station, rank};
    }
  }

  void choose_fake(const Situation& now) {
    const std::vector<Place>& stations = now.map.source.stations;
    if (station_ && stations[*station_].area.contains(*now.seen.play.position)) ++ticks_faking_;
    const bool is_over = !station_ || ticks_faking_ > kFakeTicks ||
                         now.navigator.is_banned(goal_id(Target::kStation, *station_));
    if (!is_over || stations.empty()) return;
    station_ = now.random.below(static_cast<int>(stations.size()));
    ticks_faking_ = 0;
  }

  Role role_;
  int round_ = 0;
  std::optional<int> station_;
  int steps_ = 0;
  int ticks_faking_ = 0;
  std::array<bool, kColorCount> bodies_seen_{};
  std::array<int, kColorCount> marked_at_{};
};

}  // namespace

std::unique_ptr<Policy> make_baseline_policy(Role role) { return std::make_unique<Baseline>(role); }

}  // namespace crewpilot::among_them
