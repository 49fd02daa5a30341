#include "arena/persephone/result_line.h"

#include <nlohmann/json.hpp>

#include "arena/persephone/game.h"

namespace crewpilot::persephone {
namespace {

constexpr std::array kEvents = {"whispers", "admissions",       "color_swaps",     "role_swaps",
                                "usurps",   "shades_qualified", "nymphs_qualified"};
constexpr std::array<arena::GameKind::Caption, 2> kEventRows = {
    {{"events",
      "{whispers} whispers, {admissions} admissions, {color_swaps} colour swaps, {role_swaps} role swaps, "
      "{usurps} usurps"},
     {"key pairs",
      "the Shades' exchanged roles in {shades_qualified} of the games, the Nymphs' in {nymphs_qualified}"}}};

}  // namespace

const arena::GameKind kKind = {.name = "persephone",
                               .teams = {"shades", "nymphs"},
                               .roles = {"shades", "nymphs"},
                               .max_players = kMaxSeats,
                               .default_config = "the game's default",
                               .events = kEvents,
                               .event_rows = kEventRows,
                               .marked_heat = {"whispers", "Whispers: where a player opened or entered one"}};

nlohmann::ordered_json result_line(const Game& game) {
  const State& state = game.state();
  const arena::Side outcome = state.outcome.value_or(Outcome::kDraw);
  nlohmann::ordered_json results;
  for (const Player& player : state.players) {
    const bool won = outcome == player.card.team;
    results["names"].push_back(player.name);
    results["scores"].push_back(static_cast<int>(won));
    results["win"].push_back(won);
    results["roles"].push_back(name_of(player.card.role));
    for (const arena::Side side : arena::kTeams)
      results[kKind.role(side)].push_back(static_cast<int>(side == player.card.team));
  }
  const Tally& tally = game.tally();
  const std::array<int, kEvents.size()> counts = {tally.whispers,
                                                  tally.admissions,
                                                  tally.color_swaps,
                                                  tally.role_swaps,
                                                  tally.usurps,
                                                  static_cast<int>(state.qualifies(Team::kShades)),
                                                  static_cast<int>(state.qualifies(Team::kNymphs))};
  nlohmann::ordered_json events;
  for (std::size_t k = 0; k < kEvents.size(); ++k) events[kEvents[k]] = counts[k];
  return {{"seed", game.seed()},  {"outcome", kKind.outcome(outcome)},
          {"ticks", state.clock}, {"results", results},
          {"events", events},     {"version", arena::kResultsVersion},
          {"game", kKind.name}};
}

}  // namespace crewpilot::persephone
