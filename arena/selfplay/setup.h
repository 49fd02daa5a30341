// Everything but the seed that decides how a self-play game goes.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>

#include "arena/selfplay/table.h"
#include "bot/factory.h"

namespace crewpilot::selfplay {

// A policy with its settings, or somebody else's program.
struct Contestant {
  std::string label;     // What a user would type to name it.
  std::string identity;  // Equal only for contestants that play alike.
  BotFactory make_bot;   // Null for a program, whose label is its command line.
};

// `source` is as for load_policy(), or a command line with {url} in it. A policy plays on `bot_map`.
Result<Contestant> load_contestant(const std::string& source, const SharedMap& bot_map);

// One seat of a role. From seed to seed it moves round those who are dealt the role.
struct Guest {
  among_them::Role role = among_them::Role::kCrew;
  Contestant contestant;
};
// -1 if nobody has the role.
int guest_slot(const std::vector<among_them::Role>& roles, among_them::Role role, std::uint64_t seed);

struct Setup {
  SharedMap map, bot_map;
  among_them::Config config;  // Its seed is not used.
  Contestant crew, imposters;
  std::map<int, Contestant> seats;  // By slot, whatever the role.
  std::optional<Guest> guest;
  LinkSettings link;
  std::uint64_t bot_seed = 0;

  // By slot. They point into this object.
  [[nodiscard]] std::vector<const Contestant*> lineup(std::uint64_t seed) const;
  // Whether a seed always gives the same game. It need not with another program in a seat.
  [[nodiscard]] bool repeatable() const;
};

// The `setup` object of a results line. Its `id` is a digest of all that the setup holds.
nlohmann::ordered_json describe(const Setup& setup);
std::string id_of(const Setup& setup);
std::string id_of(const MapSource& map);

}  // namespace crewpilot::selfplay
