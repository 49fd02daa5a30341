#include "selfplay/results/game_record.h"

#include <climits>
#include <map>
#include <nlohmann/json.hpp>

#include "arena/result_line.h"
#include "base/bad_data.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/json_field.h"
#include "base/json_line.h"
#include "base/secrets.h"
#include "selfplay/results/account_json.h"

namespace crewpilot::selfplay {
namespace {

int count_in(const JsonField& field) { return field.integer(0, INT_MAX); }

const GameDefinition& read_definition(const GameList& games, const std::optional<JsonField>& field) {
  const GameDefinition* definition = find_game(games, field ? field->text() : "");
  if (definition == nullptr)
    throw BadData("it is of the game {}, which needs a newer crewpilot",
                  field ? printable(field->json_text(), 40) : "with no name");
  return *definition;
}

Side read_outcome(const GameDefinition& definition, const JsonField& field) {
  for (const Side outcome : kOutcomes) {
    if (field.text() == definition.outcome(outcome)) return outcome;
  }
  field.refuse(fmt::format(R"("{}", "{}" or "draw")", definition.teams[0], definition.teams[1]));
}

std::vector<SeatRecord> read_seats(const GameDefinition& definition, const JsonField& line) {
  const JsonField results = line["results"];
  std::vector<SeatRecord> seats(results["scores"].items(definition.max_players).size());
  const auto column = [&](const JsonField& list, auto&& read) {
    const std::vector<JsonField> items = list.items(definition.max_players);
    if (items.size() != seats.size()) list.refuse("as long as results.scores");
    for (std::size_t slot = 0; slot < seats.size(); ++slot) read(items[slot], seats[slot]);
  };
  const auto counts = [](int SeatRecord::*count) {
    return [count](const JsonField& field, SeatRecord& seat) { seat.*count = count_in(field); };
  };
  const auto marks = [](Side role) {
    return [role](const JsonField& field, SeatRecord& seat) {
      if (count_in(field) > 0) seat.role = role;
    };
  };
  column(results["scores"],
         [](const JsonField& f, SeatRecord& seat) { seat.score = f.integer(INT_MIN, INT_MAX); });
  column(results["win"], [](const JsonField& field, SeatRecord& seat) { seat.won = field.boolean(); });
  for (const Side side : kTeams) column(results[definition.role(side)], marks(side));
  if (const auto missed = results.find("vote_timeout")) column(*missed, counts(&SeatRecord::votes_timed_out));
  if (const auto names = line.find("entrants"))
    column(*names, [](const JsonField& field, SeatRecord& seat) { seat.entrant = field.text(); });
  const std::optional<JsonField> ours = line.find("seats");
  if (!ours) return seats;
  column((*ours)["policy"], [](const JsonField& field, SeatRecord& seat) { seat.policy = field.text(); });
  column((*ours)["stalls"], counts(&SeatRecord::stalls));
  column((*ours)["crashes"], counts(&SeatRecord::crashes));
  column((*ours)["late_frames"], counts(&SeatRecord::late_frames));
  return seats;
}

SetupRecord read_setup(const GameDefinition& definition, const JsonField& object) {
  const std::optional<JsonField> map_id = object.find("map_id");
  SetupRecord setup{
      .id = object["id"].text(), .map_id = map_id ? map_id->text() : "", .json = object.json_text()};
  if (const auto config = object.find("config")) setup.config = config->json_text();
  if (const auto entrants = object.find("entrants")) {
    for (const std::string& name : entrants->keys())
      setup.entrants.emplace_back(name, (*entrants)[name].text());
  }
  // The keys come sorted by name, which is not the order to read them in.
  std::vector<std::string> keys = {"game",     "map",    "config", definition.teams[0], definition.teams[1],
                                   "entrants", "filler", "role"};
  for (const std::string& key : object.keys()) {
    if (!key.ends_with("id") && std::ranges::count(keys, key) == 0) keys.push_back(key);
  }
  for (const std::string& key : keys) {
    const std::optional<JsonField> value = object.find(key);
    if (key == "entrants") {
      for (const auto& [name, policy] : setup.entrants) setup.facts.emplace_back("entrant " + name, policy);
    } else if (value) {
      setup.facts.emplace_back(key, value->is_text() ? value->text() : value->json_text());
    }
  }
  return setup;
}

Heat read_heat(const GameDefinition& definition, const JsonField& object) {
  Heat heat{{object["cell"].integer(1, 1 << 16), object["columns"].integer(1, kMaxHeatSide),
             object["rows"].integer(1, kMaxHeatSide)}};
  for (std::size_t layer = 0; layer < kHeatLayers.size(); ++layer) {
    const JsonField field = object[layer_name(definition, layer)];
    auto squares = decode_squares(field.text(), heat.grid.columns * heat.grid.rows);
    if (!squares) field.refuse("a coded list of the grid's squares");
    heat.layers[layer] = *std::move(squares);
  }
  return heat;
}

GameRecord read_game(const GameList& games, const JsonField& line) {
  if (const auto version = line.find("version"); version && count_in(*version) > arena::kResultsVersion)
    throw BadData("it is of version {}, which needs a newer crewpilot", count_in(*version));
  const GameDefinition& definition = read_definition(games, line.find("game"));
  GameRecord game{line["seed"].unsigned_integer(), read_outcome(definition, line["outcome"])};
  if (const auto source = line.find("source")) game.source = source->text();
  game.is_scores_only = !game.source.empty() && !line.find("ticks");
  if (!game.is_scores_only) game.ticks = count_in(line["ticks"]);
  if (const auto partial = line.find("partial")) game.is_partial = partial->boolean();
  game.definition = &definition;
  game.seats = read_seats(definition, line);
  if (const auto events = line.find("events")) {
    for (const char* key : definition.results.events) game.counts.push_back(count_in((*events)[key]));
  }
  if (const auto setup = line.find("setup")) game.setup = read_setup(definition, *setup);
  if (const auto heat = line.find("heat")) game.heat = read_heat(definition, *heat);
  if (const auto account = line.find("account"))
    game.account = read_account(*account, static_cast<int>(game.seats.size()));
  game.digest = digest(line.json_text());
  return game;
}

void find_commands(nlohmann::ordered_json& json, std::map<std::string, std::vector<std::string*>>& places) {
  if (auto* text = json.get_ptr<std::string*>(); text != nullptr && text->find("{url}") != std::string::npos)
    places[*text].push_back(text);
  if (!json.is_structured()) return;
  for (nlohmann::ordered_json& child : json) find_commands(child, places);
}

}  // namespace

std::string without_stored_secrets(std::string_view line) {
  if (line.find("{url}") == std::string_view::npos) return std::string(line);
  // JsonField forgives more slips in a line that was edited, but does not keep the order of its keys.
  auto json = nlohmann::ordered_json::parse(line, nullptr, false);
  if (json.is_discarded()) json = nlohmann::ordered_json::parse(JsonField::parse(line).json_text());
  std::map<std::string, std::vector<std::string*>> places;  // By command.
  find_commands(json, places);
  std::map<std::string, int> uses;
  bool changed = false;
  for (const auto& [command, texts] : places) {
    std::string shown = without_secrets(command);
    if (secrets_in(command) == secrets_in(shown)) continue;
    // Commands that differ only in a secret stay apart.
    if (const int use = ++uses[shown]; use > 1) shown += fmt::format(" ({})", use);
    for (std::string* text : texts) *text = shown;
    changed = true;
  }
  return changed ? json_line(json) : std::string(line);
}

Result<GameRecord> parse_game(const GameList& games, std::string_view line, std::string_view name) {
  return parsing(name, "check that this is a results file, or delete that line", [&] {
    const JsonField stored = JsonField::parse(line);
    const std::string shown = without_stored_secrets(line);
    return read_game(games, shown == line ? stored : JsonField::parse(shown));
  });
}

}  // namespace crewpilot::selfplay
