// Everything but the seed that decides how a self-play game goes.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>

#include "arena/selfplay/venue.h"

namespace crewpilot::selfplay {

// `source` is as for load_policy(), or as for inspect_program() if it has {url} in it.
Result<Contestant> load_contestant(const std::string& source, const Venue& venue);
// The same for Among Them, where a policy plays on `bot_map`.
Result<Contestant> load_contestant(const std::string& source, const SharedMap& bot_map);

// Numbers the labels that different contestants share, as two commands do that differ only in a secret.
void tell_apart(const std::vector<Contestant*>& contestants);

// One seat of a role. From seed to seed it moves round those who are dealt the role.
struct SingleSeat {
  Side role;
  Contestant contestant;
};
// -1 if nobody has the role.
template <class Role>
int single_seat_slot(const std::vector<Role>& roles, Side role, std::uint64_t seed) {
  std::vector<int> slots;
  for (int slot = 0; slot < std::ssize(roles); ++slot) {
    if (roles[slot] == role) slots.push_back(slot);
  }
  return slots.empty() ? -1 : slots[seed % slots.size()];
}

struct Setup {
  // Among Them is played with these three, unless `other_game` is set.
  SharedMap map, bot_map;
  among_them::Config config;        // Its seed is not used.
  Contestant crew, imposters;       // The first team and the second, in any game.
  std::map<int, Contestant> seats;  // By slot, whatever the role.
  std::optional<SingleSeat> single_seat;
  LinkSettings link;
  std::uint64_t bot_seed = 0;
  std::shared_ptr<const Venue> other_game;
  std::string learning;  // If the bots learn from game to game, what they start from.

  [[nodiscard]] std::shared_ptr<const Venue> venue() const;
  [[nodiscard]] Contestant& team(Side side) { return side.index == 0 ? crew : imposters; }
  [[nodiscard]] const Contestant& team(Side side) const { return side.index == 0 ? crew : imposters; }
  // By slot. They point into this object.
  [[nodiscard]] std::vector<const Contestant*> lineup(std::uint64_t seed) const;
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
