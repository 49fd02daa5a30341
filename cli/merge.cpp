#include "cli/selfplay_commands.h"

namespace crewpilot::cli {

Command merge_command() {
  struct MergeOptions {
    std::vector<std::string> files;
    std::string output, game;
  };
  const auto o = std::make_shared<MergeOptions>();
  return {
      .name = "merge",
      .summary = "Joins results files, such as shards, into the file that one run would have written",
      .example = "crewpilot merge shard-*.jsonl -o games.jsonl",
      .options =
          {
              {"FILE", &o->files, "Files that --results has written", true},
              {"-o,--output", &o->output, "The file to add their games to; those that it has are kept", true},
              {"--game", &o->game, "Add only the games of among-them or of persephone (default: all)"},
          },
      .run =
          [o] {
            return selfplay::merge_results(o->files, o->output, warn, arena::kind_named(o->game))
                .and_then([&](const selfplay::Merged& merged) {
                  return print(fmt::format("{}: {} games, {} of them new; {} repeats left out", o->output,
                                           merged.kept + merged.added, merged.added, merged.repeats));
                });
          },
  };
}

}  // namespace crewpilot::cli
