#include "arena/among_them/results.h"

#include <fmt/core.h>

#include "base/json_line.h"

namespace crewpilot::among_them {

nlohmann::ordered_json results_object(const std::vector<Score>& scores) {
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
  column("imposter",
         [](const Score& score) { return score.has_role && score.role == Role::kImposter ? 1 : 0; });
  column("crew", [](const Score& score) { return score.has_role && score.role == Role::kCrew ? 1 : 0; });
  column("vote_players", &Score::votes_for_players);
  column("vote_skip", &Score::votes_to_skip);
  column("vote_timeout", &Score::votes_timed_out);
  return results;
}

std::string results_json(const std::vector<Score>& scores) { return json_line(results_object(scores)); }

Score vacant_score(int slot) {
  return {.name = fmt::format("player-{}", slot), .has_role = false, .vacant = true};
}

void Totals::add(const std::vector<Score>& game) {
  const auto plus_earlier = [&](Score score) {
    const Score& earlier = by_name_[score.name];
    for (int Score::*count : {&Score::points, &Score::tasks, &Score::kills, &Score::votes_for_players,
                              &Score::votes_to_skip, &Score::votes_timed_out})
      score.*count += earlier.*count;
    return score;
  };
  std::vector<Score> slots = game;
  for (Score& score : slots) {
    if (!score.vacant) score = by_name_[score.name] = plus_earlier(score);
  }
  // Someone who has left stays listed until another takes the slot, or they come back in a different one.
  for (int slot = 0; slot < std::ssize(by_slot_); ++slot) {
    if (slot == std::ssize(slots)) slots.push_back(vacant_score(slot));
    const Score& last = by_slot_[slot];
    const auto same_player = [&](const Score& score) { return !score.vacant && score.name == last.name; };
    if (!slots[slot].vacant || last.vacant || std::ranges::any_of(game, same_player)) continue;
    slots[slot].name = last.name;
    slots[slot].vacant = false;
    slots[slot] = plus_earlier(slots[slot]);
  }
  by_slot_ = std::move(slots);
}

}  // namespace crewpilot::among_them
