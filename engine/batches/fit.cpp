#include "engine/batches/fit.h"

#include <nlohmann/json.hpp>

#include "bot/policy_file.h"
#include "game/weight_fitter.h"

namespace crewpilot::engine {
namespace {

// One setup for each kind of table, with `policy` in a seat of the first team.
Result<std::vector<selfplay::Setup>> tables_for(const selfplay::Setup& empty, const FitOptions& options) {
  const Result<selfplay::Contestant> own = empty.load_contestant(options.policy);
  if (!own) return error_of(own);
  std::vector<selfplay::Setup> tables;
  for (const std::string& source :
       options.against.empty() ? std::vector<std::string>{"sparring"} : options.against) {
    const Result<selfplay::Contestant> other = empty.load_contestant(source);
    if (!other) return error_of(other);
    const auto is_same = [&](const selfplay::Setup& table) {
      return table.teams[0].identity == other->identity;
    };
    if (std::ranges::any_of(tables, is_same))
      return bad_input("--against: '{}' is given twice; drop one", printable(other->label));
    selfplay::Setup& table = tables.emplace_back(empty);
    table.teams.fill(*other);
    table.single_seat = {kTeams[0], *own};
  }
  return tables;
}

std::string policy_file_with(const LoadedPolicy& policy, const FittedWeights& fitted) {
  using Json = nlohmann::ordered_json;
  Json file{{"version", kPolicyVersion}, {"policy", policy.name}};
  if (policy.label != policy.name) file.update(Json::parse(policy.label));
  for (const auto& [key, value] : fitted.weights) file["weights"][key] = value;
  return file.dump(2);
}

void tell_fit(const Context& context, const FittedWeights& fitted) {
  context.progress(fmt::format("fitted to {} cases, and checked on {} from other games", fitted.fitted_cases,
                               fitted.checked_cases));
  for (const auto& [name, check] : {std::pair{"old", fitted.before}, {"new", fitted.after}}) {
    context.progress(
        fmt::format("{} weights: surprise {:.3f}; right about {} of the {} players rated at 90% or more",
                    name, check.surprise, check.sure_and_right, check.sure));
  }
}

}  // namespace

Result<std::string> fit(const Context& context, const FitOptions& options) {
  if (!options.batch.scenario.results.empty())
    return bad_input(
        "--results: a fit needs what the bots believed, which results do not hold; drop the flag");
  if (options.games < 1 || options.games > FitOptions::kMostGames)
    return bad_input("--games: give from 1 to {}", FitOptions::kMostGames);
  const Result<selfplay::Setup> empty = load_setup(context, options.batch);
  if (!empty) return error_of(empty);
  const GameDefinition& game = empty->game();
  if (game.make_fitter == nullptr)
    return bad_input("--game: the bots of {} have no weights to fit; give another game", game.name);
  const Result<LoadedPolicy> policy = load_policy(game, options.policy);
  if (!policy) return error_of(policy);
  const Result<std::vector<selfplay::Setup>> tables = tables_for(*empty, options);
  if (!tables) return error_of(tables);

  const std::unique_ptr<WeightFitter> fitter = game.make_fitter();
  selfplay::Batch batch{.setups = *tables, .games = options.games};
  batch.scheduled = [&](std::int64_t k) {
    return selfplay::ScheduledGame{static_cast<int>(k % std::ssize(*tables)), empty->scenario.seed + k};
  };
  batch.on_game = [](const selfplay::ScheduledGame&, const selfplay::GameRecord&) { return true; };
  batch.hooks.wrap = [&](std::unique_ptr<Bot> bot, const selfplay::Seating& seating) {
    return fitter->watch(std::move(bot), seating.simulation, seating.game_seed, seating.seat.slot);
  };
  return run_batch(context, std::move(batch), options.batch)
      .and_then([&] { return fitter->fit(policy->json); })
      .map([&](const FittedWeights& fitted) {
        tell_fit(context, fitted);
        return policy_file_with(*policy, fitted);
      });
}

}  // namespace crewpilot::engine
