#include "bot/factory.h"

#include "bot/among_them/pixel_bot.h"
#include "nav/map_loader.h"

namespace crewpilot {

Result<BotFactory> make_bot_factory(const BotRecipe& recipe) {
  const auto policy = among_them::find_policy(recipe.policy);
  if (!policy) return error_of(policy);
  const auto maps = load_candidates(recipe.map, recipe.no_map);
  if (!maps) return error_of(maps);
  return among_them::pixel_bots(*maps, *policy);
}

}  // namespace crewpilot
