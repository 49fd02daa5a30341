#include "engine/policy.h"

#include <nlohmann/json.hpp>

#include "bot/policy_file.h"

namespace crewpilot::engine {

Result<std::string> describe_policy(const Context& context, const PolicyOptions& options) {
  const Result<const GameDefinition*> game = context.game(options.game);
  if (!game) return error_of(game);
  const Result<PolicyText> text = policy_text({*game}, options.policy);
  if (!text) return error_of(text);
  const Result<LoadedPolicy> policy = parse_policy(**game, *text);
  if (policy) {
    nlohmann::ordered_json json = nlohmann::ordered_json::parse(policy->json);
    json.erase("code");  // A script's digest, which is no setting.
    return json.dump(2);
  }
  for (const GameDefinition* other : context.games) {
    if (parse_policy(*other, *text))
      return bad_input("that policy is for {}; add --game {}", other->title, other->name);
  }
  return error_of(policy);
}

}  // namespace crewpilot::engine
