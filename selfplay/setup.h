// Everything but the seed that decides how a self-play game goes.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>

#include "game/game_definition.h"
#include "maps/map.h"
#include "selfplay/game_runner.h"
#include "selfplay/outside/pace_limits.h"

namespace crewpilot::selfplay {

struct OutsideProgram;

// A policy with its settings, or somebody else's program.
struct Contestant {
  std::string label;     // What to show and store. It holds no secret.
  std::string identity;  // In one build, equal only for contestants that play alike.
  BotFactory make_bot;   // One of these two is null.
  std::shared_ptr<const OutsideProgram> program;
  std::string entrant;  // Its name in a league. Otherwise empty.
};

// Numbers the labels that different contestants share, as two commands do that differ only in a secret.
void tell_apart(const std::vector<Contestant*>& contestants);

// One seat of a role. From seed to seed it moves round those who are dealt the role.
struct SingleSeat {
  Side role;
  Contestant contestant;
};
// -1 if nobody has the role.
int single_seat_slot(const std::vector<Side>& teams, Side role, std::uint64_t seed);

struct Setup {
  Scenario scenario;
  SharedMap bot_map;  // The scenario's map, unless the bots are given another.
  std::array<Contestant, 2> teams;
  std::map<int, Contestant> seats;  // By slot, whatever the role.
  std::optional<SingleSeat> single_seat;
  // In a league, these have the seats that a LeagueSchedule gives them. Both teams are then the filler.
  std::vector<Contestant> entrants;
  std::optional<Side> entrants_role;  // If they take only one.
  LinkSettings link;
  std::uint64_t bot_seed = 0;
  // Only `real_time` is part of the id, so a run may resume with more patience and keep its good games.
  PaceLimits pace;
  std::string learning;  // If the bots learn from game to game, what they start from.

  [[nodiscard]] const GameDefinition& game() const { return *scenario.game; }
  // The team of each seat in the first game. Each team has as many seats whatever the seed.
  [[nodiscard]] std::vector<Side> seat_teams() const {
    return scenario.make_simulation(scenario.seed)->teams();
  }
  // `source` is as for load_policy(), or as for inspect_program() if it has {url} in it.
  [[nodiscard]] Result<Contestant> load_contestant(const std::string& source) const;
  // By slot, for a game with that deal and seed, before any entrant is seated. They point into this object.
  [[nodiscard]] std::vector<const Contestant*> lineup(const std::vector<Side>& deal,
                                                      std::uint64_t seed) const;
  // All that it names. They point into this object.
  [[nodiscard]] std::vector<Contestant*> contestants();
  [[nodiscard]] std::vector<const OutsideProgram*> programs() const;
};

// The `setup` object of a results line. Its `id` is a digest of all that the setup holds, and of this build.
// No other run has that id if the bots learn, or if a program in a seat could change unseen.
nlohmann::ordered_json describe(const Setup& setup);
std::string id_of(const Setup& setup);
std::string id_of(const MapSource& map);
// What a `setup` object keeps when only the code of its players changes.
std::string without_code(const std::string& setup_json);
std::string without_code(const Setup& setup);

}  // namespace crewpilot::selfplay
