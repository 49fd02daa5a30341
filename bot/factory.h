// Makes bots from what a user names on the command line.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "bot/bot.h"

namespace crewpilot {

struct BotRecipe {
  std::string map;      // As for load_map(). If empty, the map is recognised from the frames.
  bool no_map = false;  // Keep only its sprites and font.
  std::string policy = "default";
};

using BotFactory = std::function<std::unique_ptr<Bot>(std::uint64_t seed)>;

// Loads the maps once; the bots share them.
Result<BotFactory> make_bot_factory(const BotRecipe& recipe);

}  // namespace crewpilot
