#include "arena/among_them/result_line.h"

#include <nlohmann/json.hpp>

namespace crewpilot::among_them {

nlohmann::ordered_json result_line(const Game& game) {
  nlohmann::ordered_json events;
  for (const auto& [key, count] : kEventKeys) events[key] = game.tally().*count;
  return {{"seed", game.config().seed},
          {"outcome", name_of(game.state().outcome.value_or(Outcome::kDraw))},
          {"ticks", game.state().clock},
          {"results", results_json(game.scores())},
          {"events", events},
          {"version", kResultsVersion}};
}

}  // namespace crewpilot::among_them
