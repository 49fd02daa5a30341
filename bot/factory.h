// Makes bots from what a user names on the command line.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bot/among_them/settings_json.h"
#include "bot/persephone/settings_json.h"
#include "game/bot.h"

namespace crewpilot {

struct Map;

struct BotRecipe {
  std::string map;                 // As for load_map(). If empty, the map is recognised from the frames.
  bool no_map = false;             // Keep only its sprites and font.
  std::string policy = "default";  // A name, inline JSON or a JSON file.
};

using BotFactory = std::function<std::unique_ptr<Bot>(std::uint64_t seed)>;

// Loads the maps once; the bots share them.
Result<BotFactory> make_bot_factory(const BotRecipe& recipe);
// The same, from what is already loaded. The bots play on whichever of `maps` the frames show.
Result<BotFactory> make_bot_factory(std::vector<std::shared_ptr<const Map>> maps,
                                    const among_them::PolicySpec& policy);
// Players of Persephone's Escape, which need no map.
Result<BotFactory> make_bot_factory(const persephone::PolicySpec& policy);

}  // namespace crewpilot
