// Who is an imposter, and who has which tasks.
#pragma once

#include <functional>

#include "arena/among_them/config.h"
#include "arena/among_them/state.h"

namespace crewpilot::among_them {

// Gives the players their roles, and the crew their tasks. It keeps its generator from one game to the next.
using Dealer = std::function<void(const Config&, std::vector<Player>&)>;

// Our own, which gives each crewmate any of `stations` stations with equal chance.
Dealer shuffling_dealer(std::uint64_t seed, int stations);
// The same with the real server's generator, so that a seed gives that server's roles and tasks.
Dealer servers_dealer(std::uint64_t seed, int stations);

// These two are for writing a Dealer, and put what the config fixes before what was drawn.
// `shuffle` orders the players who have no role yet, and the first of them become the imposters.
void deal_roles(const Config& config, std::vector<Player>& players,
                const std::function<void(std::vector<Player*>&)>& shuffle);
// `draw` gives a crewmate's stations.
void deal_tasks(const Config& config, std::vector<Player>& players,
                const std::function<std::vector<int>()>& draw);

}  // namespace crewpilot::among_them
