#include "arena/among_them/results.h"

#include <nlohmann/json.hpp>

namespace crewpilot::among_them {

nlohmann::ordered_json results_json(const std::vector<Score>& scores) {
  nlohmann::ordered_json results;
  const auto column = [&](const char* key, auto&& value_of) {
    auto& list = results[key] = nlohmann::ordered_json::array();
    for (const Score& score : scores) list.push_back(std::invoke(value_of, score));
  };
  column("names", &Score::name);
  column("scores", &Score::points);
  column("win", &Score::won);
  column("tasks", &Score::tasks);
  column("kills", &Score::kills);
  column("imposter", [](const Score& score) { return score.role == Role::kImposter ? 1 : 0; });
  column("crew", [](const Score& score) { return score.role == Role::kCrew ? 1 : 0; });
  column("vote_players", &Score::votes_for_players);
  column("vote_skip", &Score::votes_to_skip);
  column("vote_timeout", &Score::votes_timed_out);
  return results;
}

}  // namespace crewpilot::among_them
