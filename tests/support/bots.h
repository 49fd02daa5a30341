// Our own bots, by their policy.
#pragma once

#include <stdexcept>

#include "bot/policy_file.h"
#include "engine/among_them/definition.h"
#include "engine/crewrift/definition.h"
#include "engine/persephone/definition.h"

namespace crewpilot::test {

// `policy` is as --policy takes it.
inline BotFactory among_them_bots(const std::shared_ptr<const Map>& map,
                                  const std::string& policy = "default") {
  return load_policy(among_them::definition(), policy).value().bots_on({map});
}
inline BotFactory crewrift_bots(const std::string& policy = "default") {
  return load_policy(crewrift::definition(), policy).value().bots_on({});
}
inline BotFactory persephone_bots(const std::string& policy = "default") {
  return load_policy(persephone::definition(), policy).value().bots_on({});
}

// For a test that builds the bot itself. `all` is a game's policies().
template <class Function>
Function* policy_named(std::span<const NamedPolicy<Function>> all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &NamedPolicy<Function>::name);
  if (found == all.end()) throw std::invalid_argument(fmt::format("there is no policy named {}", name));
  return found->make;
}

}  // namespace crewpilot::test
