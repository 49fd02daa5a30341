#include "arena/crewrift/results.h"

#include "base/json_line.h"

namespace crewpilot::crewrift {

std::string results_json(const std::vector<among_them::Score>& scores) {
  nlohmann::ordered_json results = among_them::results_object(scores);
  for (const char* key : {"scores", "connect_timeout", "disconnect_timeout"})
    results[key] = nlohmann::ordered_json::array();
  int imposters = 0, kills = 0, tasks = 0, votes = 0, missed_votes = 0;
  for (const among_them::Score& score : scores) {
    const bool is_imposter = score.has_role && score.role == among_them::Role::kImposter;
    const int prize = is_imposter ? kImposterWinScore : kCrewWinScore;
    results["scores"].push_back(score.won ? prize : 0);
    results["connect_timeout"].push_back(score.never_came ? 1 : 0);
    results["disconnect_timeout"].push_back(score.never_came_back ? 1 : 0);
    imposters += is_imposter ? 1 : 0;
    kills += score.kills;
    tasks += score.tasks;
    votes += score.votes_for_players + score.votes_to_skip;
    missed_votes += score.votes_timed_out;
  }
  const auto mean = [](int sum, std::ptrdiff_t count) {
    return count > 0 ? sum / static_cast<double>(count) : 0.0;
  };
  results["any_seat_voted_or_no_meeting"] = votes > 0 || missed_votes == 0;
  results["mean_kills_per_imposter_seat"] = mean(kills, imposters);
  results["mean_tasks_per_seat"] = mean(tasks, std::ssize(scores));
  return json_line(results);
}

}  // namespace crewpilot::crewrift
