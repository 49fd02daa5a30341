#include "arena/among_them/result_line.h"

#include <nlohmann/json.hpp>

namespace crewpilot::among_them {
namespace {

constexpr auto kEvents = [] {
  std::array<const char*, std::size(kEventKeys)> keys{};
  for (std::size_t k = 0; k < keys.size(); ++k) keys[k] = kEventKeys[k].first;
  return keys;
}();
constexpr std::array<arena::GameKind::Caption, 2> kEventRows = {
    {{"events", "{kills} kills, {vents} vents, {reports} reports, {button_calls} button calls"},
     {"meetings",
      "{ejections} ejected, {imposters_ejected} of them imposters; {votes_timed_out} votes timed out"}}};

}  // namespace

const arena::GameKind kKind = {.name = "among-them",
                               .teams = {"crew", "imposters"},
                               .roles = {"crew", "imposter"},
                               .max_players = kMaxPlayers,
                               .has_points = true,
                               .has_votes = true,
                               .default_config = "the league's",
                               .events = kEvents,
                               .event_rows = kEventRows,
                               .marked_heat = {"kills", "Kills"}};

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
