#include "arena/selfplay/game_record.h"

#include <climits>

#include "arena/among_them/result_line.h"
#include "arena/selfplay/digest.h"
#include "maps/bad_data.h"
#include "maps/json_field.h"

namespace crewpilot::selfplay {
namespace {

using among_them::Outcome;
using among_them::Role;

int count_in(const JsonField& field) { return field.integer(0, INT_MAX); }

Outcome read_outcome(const JsonField& field) {
  for (const Outcome outcome : {Outcome::kCrew, Outcome::kImposters, Outcome::kDraw}) {
    if (field.text() == name_of(outcome)) return outcome;
  }
  field.refuse(R"("crew", "imposters" or "draw")");
}

std::vector<SeatRecord> read_seats(const JsonField& results, const std::optional<JsonField>& ours) {
  std::vector<SeatRecord> seats(results["scores"].items(among_them::kMaxPlayers).size());
  const auto column = [&](const JsonField& list, auto&& read) {
    const std::vector<JsonField> items = list.items(among_them::kMaxPlayers);
    if (items.size() != seats.size()) list.refuse("as long as results.scores");
    for (std::size_t slot = 0; slot < seats.size(); ++slot) read(items[slot], seats[slot]);
  };
  const auto counts = [](int SeatRecord::*count) {
    return [count](const JsonField& field, SeatRecord& seat) { seat.*count = count_in(field); };
  };
  const auto marks = [](Role role) {
    return [role](const JsonField& field, SeatRecord& seat) {
      if (count_in(field) > 0) seat.role = role;
    };
  };
  column(results["scores"],
         [](const JsonField& f, SeatRecord& seat) { seat.score = f.integer(INT_MIN, INT_MAX); });
  column(results["win"], [](const JsonField& field, SeatRecord& seat) { seat.won = field.boolean(); });
  column(results["crew"], marks(Role::kCrew));
  column(results["imposter"], marks(Role::kImposter));
  if (const auto missed = results.find("vote_timeout")) column(*missed, counts(&SeatRecord::votes_timed_out));
  if (!ours) return seats;
  column((*ours)["policy"], [](const JsonField& field, SeatRecord& seat) { seat.policy = field.text(); });
  column((*ours)["stalls"], counts(&SeatRecord::stalls));
  column((*ours)["crashes"], counts(&SeatRecord::crashes));
  column((*ours)["late_frames"], counts(&SeatRecord::late_frames));
  return seats;
}

SetupRecord read_setup(const JsonField& object) {
  SetupRecord setup{object["id"].text(), object["map_id"].text(), object.json_text()};
  // The keys come sorted by name, which is not the order to read them in.
  std::vector<std::string> keys = {"map", "config", "crew", "imposters"};
  for (const std::string& key : object.keys()) {
    if (!key.ends_with("id") && std::ranges::count(keys, key) == 0) keys.push_back(key);
  }
  for (const std::string& key : keys) {
    const std::optional<JsonField> value = object.find(key);
    if (value) setup.facts.emplace_back(key, value->is_text() ? value->text() : value->json_text());
  }
  return setup;
}

Heat read_heat(const JsonField& object) {
  Heat heat{{object["cell"].integer(1, 1 << 16), object["columns"].integer(1, kMaxHeatSide),
             object["rows"].integer(1, kMaxHeatSide)}};
  for (std::size_t layer = 0; layer < kHeatLayers.size(); ++layer) {
    const JsonField field = object[kHeatLayers[layer]];
    auto squares = decode_squares(field.text(), heat.grid.columns * heat.grid.rows);
    if (!squares) field.refuse("a coded list of the grid's squares");
    heat.layers[layer] = *std::move(squares);
  }
  return heat;
}

GameRecord read_game(const JsonField& line) {
  if (const auto version = line.find("version"); version && count_in(*version) > among_them::kResultsVersion)
    throw BadData("it is of version {}, which needs a newer crewpilot", count_in(*version));
  GameRecord game{line["seed"].unsigned_integer(), read_outcome(line["outcome"]), count_in(line["ticks"])};
  game.seats = read_seats(line["results"], line.find("seats"));
  if (const auto events = line.find("events")) {
    for (const auto& [key, count] : among_them::kEventKeys) game.events.*count = count_in((*events)[key]);
  }
  if (const auto setup = line.find("setup")) game.setup = read_setup(*setup);
  if (const auto heat = line.find("heat")) game.heat = read_heat(*heat);
  game.digest = digest(line.json_text());
  return game;
}

}  // namespace

Result<GameRecord> parse_game(std::string_view line, std::string_view name) {
  return parsing(name, "check that this is a results file, or delete that line",
                 [&] { return read_game(JsonField::parse(line)); });
}

}  // namespace crewpilot::selfplay
