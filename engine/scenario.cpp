#include "engine/scenario.h"

namespace crewpilot::engine {

Result<Scenario> load_scenario(const Context& context, const ScenarioOptions& options) {
  return context.game(options.game).and_then([&](const GameDefinition* game) -> Result<Scenario> {
    if (!game->has_maps && !options.map.empty()) return has_no_maps("--map", *game);
    Result<Scenario> scenario = game->load_scenario(options.config, options.map, context.warn);
    const GameDefinition* owner = scenario ? nullptr : other_game_of_map(context, *game, options.map);
    if (owner == nullptr) return scenario;
    return bad_input("{}: it is a map of {}; give --game {}", options.map, owner->title, owner->name);
  });
}

const GameDefinition* other_game_of_map(const Context& context, const GameDefinition& game,
                                        const std::string& map) {
  const auto loads = [&](const GameDefinition* which) {
    return which->has_maps && which->load_scenario("{}", map, [](const std::string&) {}).has_value();
  };
  // A pipe cannot be read again.
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(map, ignored) && !std::filesystem::is_directory(map, ignored))
    return nullptr;
  const auto found = std::ranges::find_if(
      context.games, [&](const GameDefinition* other) { return other != &game && loads(other); });
  return found != context.games.end() && !loads(&game) ? *found : nullptr;
}

void warn_of_unknown_fields(const Context& context, const Scenario& scenario) {
  for (const std::string& key : scenario.unknown_keys)
    context.warn("ignoring the unknown config field " + printable(key));
}

}  // namespace crewpilot::engine
