#include <filesystem>

#include "bot/persephone/settings_json.h"
#include "cli/selfplay_commands.h"

namespace crewpilot::cli {

Command policy_command() {
  const auto source = std::make_shared<std::string>("default");
  const auto game = std::make_shared<std::string>();
  return {
      .name = "policy",
      .summary = "Checks a policy, and prints it as JSON with every setting",
      .example = "crewpilot policy > mine.json",
      .options = {takes_json(
                      {"POLICY", source.get(), "A name, inline JSON or a JSON file (default: default)"}),
                  {"--game", game.get(), "The game that it is for (default: among-them)"}},
      .run =
          [source, game] {
            const auto show = [](const auto& spec) { return print(policy_json(spec, 2)); };
            if (*game == "persephone") return persephone::load_policy(*source).and_then(show);
            const auto spec = among_them::load_policy(*source);
            std::error_code ignored;  // A pipe cannot be read again.
            if (!spec && !std::filesystem::is_other(*source, ignored) && persephone::load_policy(*source))
              return Result<void>(bad_input("that policy is for Persephone's Escape; add --game persephone"));
            return spec.and_then(show);
          },
  };
}

}  // namespace crewpilot::cli
