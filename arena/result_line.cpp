#include "arena/result_line.h"

#include <nlohmann/json.hpp>

namespace crewpilot::arena {

nlohmann::ordered_json result_line(const GameDefinition& game, const GameResult& result) {
  using Json = nlohmann::ordered_json;
  Json events = Json::object();
  for (std::size_t k = 0; k < result.events.size(); ++k) events[game.results.events.at(k)] = result.events[k];
  Json line = {{"seed", result.seed},   {"outcome", game.outcome(result.outcome)},
               {"ticks", result.ticks}, {"results", Json::parse(result.seats)},
               {"events", events},      {"version", kResultsVersion}};
  if (!game.is_default) line["game"] = game.name;
  if (!result.totals.empty()) line["totals"] = Json::parse(result.totals);
  return line;
}

}  // namespace crewpilot::arena
