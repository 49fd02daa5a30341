#include "bot/factory.h"

#include "bot/among_them/pixel_bot.h"
#include "nav/baking/map_loader.h"

namespace crewpilot {

Result<BotFactory> make_bot_factory(const BotRecipe& recipe) {
  const auto policy = among_them::load_policy(recipe.policy);
  if (!policy) return error_of(policy);
  const auto maps = load_candidates(recipe.map, recipe.no_map);
  if (!maps) return error_of(maps);
  // Now, rather than while frames are waiting.
  const Map& first = *maps->front();
  for (int station = 0; maps->size() == 1 && station < std::ssize(first.source.stations); ++station)
    warm_field(first, station);
  return make_bot_factory(*maps, *policy);
}

Result<BotFactory> make_bot_factory(std::vector<SharedMap> maps, const among_them::PolicySpec& policy) {
  const auto make_policy = among_them::find_policy(policy.name);
  if (!make_policy) return error_of(make_policy);
  return
      [maps = std::move(maps), make_policy = *make_policy, settings = policy.settings](std::uint64_t seed) {
        return std::make_unique<among_them::PixelBot>(maps, make_policy, seed, settings);
      };
}

}  // namespace crewpilot
