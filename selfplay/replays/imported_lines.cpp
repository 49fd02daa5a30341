#include "selfplay/replays/imported_lines.h"

#include <climits>
#include <nlohmann/json.hpp>

#include "arena/result_line.h"
#include "base/bad_data.h"
#include "base/digest.h"
#include "base/json_field.h"
#include "base/json_line.h"
#include "selfplay/results/account_json.h"
#include "selfplay/results/account_keeper.h"
#include "selfplay/results/game_record.h"
#include "selfplay/setup.h"

namespace crewpilot::selfplay {
namespace {

void add_heat_and_account(const Replay& replay, nlohmann::ordered_json& line) {
  const std::unique_ptr<Playback> playback = replay.play();
  const auto seats = static_cast<int>(replay.names.size());
  HeatRecorder heat(playback->truth().bounds, seats, replay.result.seed);
  while (playback->step()) {
    for (int seat = 0; seat < seats; ++seat) heat.note(playback->truth(), seat, false);
  }
  line["heat"] = heat_json(*replay.game, heat.heat());
  if (playback->account() == nullptr) return;
  Account account = *playback->account();
  add_claims(account);
  line["account"] = account_json(account);
}

const GameDefinition& game_of_results(const GameList& games, const JsonField& results,
                                      const GameDefinition* likely) {
  for (const GameDefinition* game : games) {
    if (game->results.own_key != nullptr && results.find(game->results.own_key)) return *game;
  }
  const auto has_roles = [&](const GameDefinition* game) {
    return results.find(game->roles[0]) && results.find(game->roles[1]);
  };
  if (likely != nullptr && has_roles(likely)) return *likely;
  const auto found = std::ranges::find_if(games, has_roles);
  if (found == games.end()) throw BadData("it gives the roles of no game that this crewpilot knows");
  return **found;
}

// The team of any winner.
Side outcome_in(const GameDefinition& game, const JsonField& results) {
  const std::vector<JsonField> wins = results["win"].items(game.max_players);
  for (const Side side : kTeams) {
    const std::vector<JsonField> members = results[game.role(side)].items(game.max_players);
    for (std::size_t slot = 0; slot < std::min(wins.size(), members.size()); ++slot) {
      if (wins[slot].boolean() && members[slot].integer(0, INT_MAX) > 0) return side;
    }
  }
  return kDraw;
}

}  // namespace

std::string replay_line(const Replay& replay) {
  const GameDefinition& game = *replay.game;
  nlohmann::ordered_json fields = {{"game", game.name},
                                   {"map", replay.map->source.name},
                                   {"map_id", id_of(replay.map->source)},
                                   {"config", nlohmann::ordered_json::parse(replay.config)},
                                   {"from", "replays"}};
  nlohmann::ordered_json line = arena::result_line(game, replay.result);
  line["entrants"] = replay.names;
  line["source"] = replay.id;
  line["started_ms"] = replay.started_ms;
  line["setup"]["id"] = hex_digest(json_line(fields));
  line["setup"].update(fields);
  add_heat_and_account(replay, line);
  return json_line(line);
}

Result<std::optional<std::string>> league_results_line(const GameList& games, std::string_view json,
                                                       const std::string& name, std::string_view source,
                                                       const GameDefinition* likely) {
  const auto convert = [&]() -> std::optional<std::string> {
    const JsonField results = JsonField::parse(json);
    if (!results.is_object() || !results.find("scores")) return std::nullopt;
    const GameDefinition& game = game_of_results(games, results, likely);
    nlohmann::ordered_json line = {{"seed", 0},
                                   {"outcome", game.outcome(outcome_in(game, results))},
                                   {"results", nlohmann::ordered_json::parse(results.json_text())},
                                   {"game", game.name},
                                   {"source", hex_digest(source)}};
    if (const auto names = results.find("names"))
      line["entrants"] = nlohmann::ordered_json::parse(names->json_text());
    line["setup"] = {{"id", hex_digest(game.name)}, {"game", game.name}, {"from", "the league's results"}};
    return json_line(line);
  };
  Result<std::optional<std::string>> line = parsing(name, "check that it is as its server wrote it", convert);
  if (!line || !line->has_value()) return line;
  if (const Result<GameRecord> read = parse_game(games, **line, name); !read) return error_of(read);
  return line;
}

}  // namespace crewpilot::selfplay
