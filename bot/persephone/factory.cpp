#include "bot/factory.h"

#include "bot/persephone/pixel_bot.h"

namespace crewpilot {

Result<BotFactory> make_bot_factory(const persephone::PolicySpec& policy) {
  const auto make_policy = persephone::find_policy(policy.name);
  if (!make_policy) return error_of(make_policy);
  return [make_policy = *make_policy, settings = policy.settings](std::uint64_t seed) {
    return std::make_unique<persephone::PixelBot>(make_policy, seed, settings);
  };
}

}  // namespace crewpilot
