#include "tests/bench_live/footage.h"

#include "bot/policy_file.h"
#include "engine/games.h"

namespace crewpilot::bench {

Result<Footage> film_game(const std::string& game, const std::string& map, const std::string& config,
                          int most_ticks) {
  Footage footage{find_game(engine::built_in_games(), game)};
  if (footage.game == nullptr) return bad_input("there is no game named {}", game);
  const Result<Scenario> scenario = footage.game->load_scenario(config, map, [](const std::string&) {});
  if (!scenario) return error_of(scenario);
  const BotFactory make_bot = load_policy(*footage.game, "default").value().bots_on({scenario->map});
  const std::unique_ptr<Simulation> simulation = scenario->make_simulation(scenario->seed);
  std::vector<std::unique_ptr<Bot>> bots;
  std::vector<SeatAction> actions;
  for (const Side team : simulation->teams()) {
    actions.push_back({static_cast<int>(bots.size())});
    bots.push_back(make_bot(1000 + bots.size()));
    footage.seats.push_back({team});
  }

  for (int tick = 0; tick < most_ticks && !simulation->result(); ++tick) {
    simulation->step(actions);
    for (auto& [seat, action] : actions) {
      const Message message = simulation->view(seat);
      footage.seats[seat].messages.emplace_back(message.begin(), message.end());
      footage.seats[seat].ticks_dead += static_cast<int>(!simulation->truth().players[seat].alive);
      bots[seat]->observe(message);
      action = bots[seat]->act();
    }
  }
  return footage;
}

}  // namespace crewpilot::bench
