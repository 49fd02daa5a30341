#include "engine/scenario.h"

namespace crewpilot::engine {

Result<Scenario> load_scenario(const Context& context, const ScenarioOptions& options) {
  return context.game(options.game).and_then([&](const GameDefinition* game) -> Result<Scenario> {
    if (!game->has_maps && !options.map.empty()) return has_no_maps("--map", *game);
    return game->load_scenario(options.config, options.map, context.warn);
  });
}

void warn_of_unknown_fields(const Context& context, const Scenario& scenario) {
  for (const std::string& key : scenario.unknown_keys)
    context.warn("ignoring the unknown config field " + printable(key));
}

}  // namespace crewpilot::engine
