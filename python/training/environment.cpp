#include "python/training/environment.h"

#include <future>
#include <nlohmann/json.hpp>

#include "arena/among_them/simulation.h"
#include "arena/result_line.h"
#include "base/json_line.h"

namespace crewpilot::among_them {

// One game, and those that follow it.
struct Environment::Table {
  std::uint64_t next_seed = 0;
  std::unique_ptr<Simulation> simulation;
  std::unique_ptr<selfplay::GameRunner> runner;
  std::vector<Agent*> agents;  // The runner owns them.
  std::vector<int> paid;       // The reward that each has had so far.
  std::optional<GameResult> last_result;

  [[nodiscard]] const Game& game() const { return static_cast<GameSimulation&>(*simulation).game(); }
  [[nodiscard]] bool is_over() const { return game().state().outcome.has_value(); }
  [[nodiscard]] Result<void> tick() const {
    runner->take_answers();
    runner->play_tick();
    runner->show_tick();
    for (int seat = 0; seat < runner->seats(); ++seat) {
      if (const std::optional<Error>& error = runner->bot(seat).status().error) return tl::unexpected(*error);
    }
    return {};
  }
};

Result<std::unique_ptr<Environment>> Environment::open(const engine::Context& context,
                                                       EnvironmentOptions options) {
  Result<selfplay::Setup> setup = engine::load_setup(context, options.batch);
  if (!setup) return error_of(setup);
  if (roster_of(setup->game()) == nullptr)
    return bad_input("{} has no training environment; use among-them or crewrift", setup->game().title);
  engine::warn_of_unknown_fields(context, setup->scenario);
  const auto seats = std::ssize(setup->seat_teams());
  for (const auto& [seat, source] : options.policies) {
    if (seat < 0 || seat >= seats)
      return bad_input("policies: there is no seat {}; use 0 to {}", seat, seats - 1);
    const Result<selfplay::Contestant> contestant = setup->load_contestant(source);
    if (!contestant) return error_of(contestant);
    if (!contestant->make_bot) return bad_input("policies: seat {} has a command; give it a policy", seat);
    setup->seats[seat] = *contestant;
  }
  if (std::ssize(setup->seats) == seats)
    return bad_input("policies: every seat is filled; leave one for an agent");
  return std::unique_ptr<Environment>(new Environment(std::move(options), *std::move(setup)));
}

Environment::Environment(EnvironmentOptions options, selfplay::Setup setup)
    : options_(std::move(options)),
      setup_(std::move(setup)),
      default_policy_(game().read_policy("{}")),
      tables_(options_.games) {
  const auto seats = std::ssize(setup_.seat_teams());
  for (int seat = 0; seat < seats; ++seat) {
    if (!setup_.seats.contains(seat)) agent_seats_.push_back(seat);
  }
  observation_bytes_ = options_.agent.observation_bytes(game());
  for (int index = 0; index < options_.games; ++index)
    tables_[index].next_seed = setup_.scenario.seed + index;
}

Environment::~Environment() = default;

Result<void> Environment::for_each_table(const std::function<Result<void>(int)>& work) {
  can_step_ = false;  // It stays so after a fault, which leaves the games out of step.
  const int jobs = std::clamp(options_.batch.jobs, 1, options_.games);
  const auto share = [&](int job) {
    Result<void> done;
    for (int index = job; done && index < options_.games; index += jobs) done = work(index);
    return done;
  };
  std::vector<std::future<Result<void>>> others;
  for (int job = 1; job < jobs; ++job) others.push_back(std::async(std::launch::async, share, job));
  Result<void> done = share(0);
  for (auto& other : others) done = done.and_then([&] { return other.get(); });
  can_step_ = done && std::ranges::none_of(tables_, &Table::is_over);
  return done;
}

Result<void> Environment::begin(Table& table) {
  const std::uint64_t seed = std::exchange(table.next_seed, table.next_seed + options_.games);
  table.runner.reset();
  table.agents.clear();
  table.paid.assign(agent_seats_.size(), 0);
  table.simulation = setup_.scenario.make_simulation(seed);
  const auto fill = [&](const selfplay::OpenSeat& seat) -> std::unique_ptr<Bot> {
    if (setup_.seats.contains(seat.slot)) return setup_.seats.at(seat.slot).make_bot(seat.seed);
    auto body =
        options_.agent.needs_body() ? make_body(default_policy_, {setup_.bot_map}, seat.seed) : nullptr;
    auto agent = std::make_unique<Agent>(game(), options_.agent, std::move(body));
    table.agents.push_back(agent.get());
    return agent;
  };
  table.runner =
      std::make_unique<selfplay::GameRunner>(*table.simulation, fill, setup_.link, seed, setup_.bot_seed);
  table.runner->play_tick();
  table.runner->show_tick();
  while (!table.simulation->truth().in_play) {
    if (table.is_over())
      return bad_input("config: the game ends before its play begins; give it more players");
    if (Result<void> ticked = table.tick(); !ticked) return ticked;
  }
  return {};
}

void Environment::show(int index, const Buffers& out) {
  const Table& table = tables_[index];
  for (std::size_t i = 0; i < agent_seats_.size(); ++i) {
    const std::size_t place = index * agent_seats_.size() + i;
    table.agents[i]->write_observation(out.observations + place * observation_bytes_);
    out.imposter[place] = table.game().scores()[agent_seats_[i]].role == Role::kImposter;
  }
}

Result<void> Environment::reset(std::optional<std::uint64_t> seed, const Buffers& out) {
  return for_each_table([&](int index) {
    if (seed) tables_[index].next_seed = *seed + index;
    tables_[index].last_result.reset();
    return begin(tables_[index]).map([&] { show(index, out); });
  });
}

Result<void> Environment::step(std::span<const std::int64_t> actions, const Buffers& out) {
  if (!can_step_) return bad_input("no game is under way; call reset()");
  const int count = options_.agent.action_count();
  for (const std::int64_t action : actions) {
    if (action < 0 || action >= count)
      return bad_input("there is no action {}; use 0 to {}", action, count - 1);
  }
  return for_each_table([&](int index) { return step_table(index, actions, out); });
}

Result<void> Environment::step_table(int index, std::span<const std::int64_t> actions, const Buffers& out) {
  Table& table = tables_[index];
  const std::size_t first = index * agent_seats_.size();
  for (std::size_t i = 0; i < agent_seats_.size(); ++i)
    table.agents[i]->choose(static_cast<int>(actions[first + i]));
  for (int tick = 0; tick < options_.agent.repeat && !table.is_over(); ++tick) {
    if (Result<void> ticked = table.tick(); !ticked) return ticked;
  }
  for (std::size_t i = 0; i < agent_seats_.size(); ++i) {
    const int earned = table.game().scores()[agent_seats_[i]].reward();
    out.rewards[first + i] = static_cast<float>(earned - std::exchange(table.paid[i], earned));
  }
  out.done[index] = table.is_over();
  if (table.is_over()) table.last_result = table.simulation->result();
  return (table.is_over() && options_.restarts ? begin(table) : Result<void>()).map([&] {
    show(index, out);
  });
}

std::string Environment::result_line(int game) const {
  const std::optional<GameResult>& result = tables_.at(game).last_result;
  return result ? json_line(arena::result_line(setup_.game(), *result)) : "";
}

}  // namespace crewpilot::among_them
