#include "arena/among_them/dealer.h"

#include <numeric>

#include "arena/among_them/server_random.h"
#include "base/random.h"

namespace crewpilot::among_them {
namespace {

template <class Generator>
Dealer dealer_with(Generator random, int stations) {
  return [random, stations](const Config& config, std::vector<Player>& players) mutable {
    deal_roles(config, players, [&](std::vector<Player*>& undecided) { random.shuffle(undecided); });
    deal_tasks(config, players, [&] {
      std::vector<int> hand(stations);
      std::iota(hand.begin(), hand.end(), 0);
      random.shuffle(hand);
      hand.resize(std::min(stations, config.rules.tasks_per_player));
      return hand;
    });
  };
}

}  // namespace

void deal_roles(const Config& config, std::vector<Player>& players,
                const std::function<void(std::vector<Player*>&)>& shuffle) {
  int imposters = config.rules.imposters_among(static_cast<int>(players.size()));
  std::vector<Player*> undecided;
  for (Player& player : players) {
    const std::optional<Role> fixed = config.slot(player.slot).role;
    player.role = fixed.value_or(Role::kCrew);
    if (!fixed) undecided.push_back(&player);
    if (player.role == Role::kImposter) --imposters;
  }
  shuffle(undecided);
  for (Player* player : undecided) {
    if (imposters-- > 0) player->role = Role::kImposter;
  }
}

void deal_tasks(const Config& config, std::vector<Player>& players,
                const std::function<std::vector<int>()>& draw) {
  for (Player& player : players) {
    if (player.role == Role::kImposter) continue;
    // A hand is drawn even where the config fixes one, so that the other players get the same either way.
    for (const int station : config.slot(player.slot).tasks.value_or(draw()))
      player.tasks.push_back({station});
  }
}

Dealer shuffling_dealer(std::uint64_t seed, int stations) { return dealer_with(Random(seed), stations); }

Dealer servers_dealer(std::uint64_t seed, int stations) { return dealer_with(ServerRandom(seed), stations); }

}  // namespace crewpilot::among_them
