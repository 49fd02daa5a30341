#include "arena/among_them/result_line.h"

#include <nlohmann/json.hpp>

namespace crewpilot::among_them {

nlohmann::ordered_json result_line(const Game& game) {
  const Tally& tally = game.tally();
  return {{"seed", game.config().seed},
          {"outcome", name_of(game.state().outcome.value_or(Outcome::kDraw))},
          {"ticks", game.state().clock},
          {"results", results_json(game.scores())},
          {"events",
           {{"kills", tally.kills},
            {"reports", tally.reports},
            {"button_calls", tally.button_calls},
            {"vents", tally.vents},
            {"ejections", tally.ejections},
            {"imposters_ejected", tally.imposters_ejected}}},
          {"version", kResultsVersion}};
}

}  // namespace crewpilot::among_them
