#include "selfplay/comparison.h"

namespace crewpilot::selfplay {
namespace {

std::vector<SeatRecord> seats_under_test(const GameRecord& game, Side role, bool one_seat) {
  std::vector<SeatRecord> seats;
  std::ranges::copy_if(game.seats, std::back_inserter(seats),
                       [&](const SeatRecord& s) { return s.role == role; });
  if (!one_seat || seats.empty()) return seats;
  return {seats[single_seat_slot(std::vector(seats.size(), role), role, game.seed)]};
}

}  // namespace

Comparison::Comparison(ComparisonPlan plan) : plan_(std::move(plan)) {
  const std::vector<Side> dealt = plan_.field.seat_teams();
  const ScoreLimits limits = plan_.field.game().results.limits(plan_.field.scenario.config);
  std::erase_if(plan_.roles, [&](Side role) { return std::ranges::count(dealt, role) == 0; });
  for (const Side role : plan_.roles) {
    const double top = limits.top_score(role, std::ssize(dealt) - std::ranges::count(dealt, role));
    roles_.push_back({role,
                      {setup_for(role, 0), setup_for(role, 1)},
                      PairedTest(plan_.test, static_cast<int>(plan_.roles.size()), top)});
  }
  newest_.resize(setups_.size());
}

int Comparison::setup_for(Side role, int side) {
  Setup setup = plan_.field;
  Contestant& team = setup.teams[role.index];
  if (!plan_.one_seat) {
    team = plan_.sides[side];
  } else if (team.identity != plan_.sides[side].identity) {
    setup.single_seat = {role, plan_.sides[side]};
  }
  if (plan_.independent) setup.bot_seed += side;
  const std::string id = id_of(setup);
  const auto index =
      std::ranges::find(setups_, id, [](const Setup& s) { return id_of(s); }) - setups_.begin();
  if (index == std::ssize(setups_)) setups_.push_back(std::move(setup));
  return static_cast<int>(index);
}

void Comparison::add_pair(RoleComparison& role) {
  std::array<SeatsOutcome, 2> outcomes;
  bool crashed = false;
  for (const int side : {0, 1}) {
    const GameRecord& game = newest_[role.setups[side]];
    const std::vector<SeatRecord> seats = seats_under_test(game, role.role, plan_.one_seat);
    int points = 0;
    for (const SeatRecord& seat : seats) {
      outcomes[side].won |= seat.won;
      points += seat.score;
      role.crashes[side] += seat.crashes;
      role.late_frames[side] += seat.late_frames;
    }
    crashed |= game.crashed() || seats.empty();
    if (!crashed) outcomes[side].score = points / static_cast<double>(seats.size());
  }
  if (crashed) {
    ++role.crashed_pairs;
    return;
  }
  role.test.add(outcomes[0], outcomes[1]);
  role.stopped = plan_.stops_early && role.test.settled();
}

Batch Comparison::batch() {
  const auto count = std::ssize(setups_);
  const auto scheduled = [this, count](std::int64_t k) -> std::optional<ScheduledGame> {
    const auto setup = static_cast<int>(k % count);
    const auto needs_it = [&](const RoleComparison& role) {
      return !role.stopped && std::ranges::count(role.setups, setup) > 0;
    };
    if (std::ranges::none_of(roles_, needs_it)) return std::nullopt;
    return ScheduledGame{setup, plan_.first_seed + k / count};
  };
  // A seed's games come in the order of their setups, so a pair is whole at the later of its two.
  const auto on_game = [this](const ScheduledGame& played, const GameRecord& game) {
    newest_[played.setup] = game;
    for (RoleComparison& role : roles_) {
      if (!role.stopped && std::ranges::max(role.setups) == played.setup) add_pair(role);
    }
    return !std::ranges::all_of(roles_, &RoleComparison::stopped);
  };
  return {setups_, plan_.most_pairs * count, scheduled, on_game, plan_.stops_early};
}

}  // namespace crewpilot::selfplay
