#include "cli/selfplay_commands.h"

namespace crewpilot::cli {

Command policy_command() {
  const auto source = std::make_shared<std::string>("default");
  return {
      .name = "policy",
      .summary = "Checks a policy, and prints it as JSON with every setting",
      .example = "crewpilot policy > mine.json",
      .options = {{"POLICY", source.get(), "A name, inline JSON or a JSON file (default: default)"}},
      .run =
          [source] {
            return among_them::load_policy(*source).and_then(
                [](const among_them::PolicySpec& spec) { return print(policy_json(spec, 2)); });
          },
  };
}

}  // namespace crewpilot::cli
