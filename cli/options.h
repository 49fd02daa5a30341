// Adds subcommands and options to CLI11, with checks for what it would take silently though it is seldom
// meant.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/console.h"
#include "engine/context.h"
#include "engine/scenario.h"

namespace crewpilot::cli {

inline constexpr std::string_view kExampleHeading = "Example:\n  ";

// The subcommands. Each reads its options into state that its job owns.
struct Commands {
  CLI::App& app;
  const engine::Context& context;
  std::map<const CLI::App*, engine::Job> jobs;

  CLI::App& add(const std::string& name, const std::string& summary, const std::string& example,
                engine::Job job);
  // --game, for any of the context's games.
  void add_game(CLI::App& command, std::string& game, const std::string& help) const;
};

// An empty text is usually an unset shell variable. These refuse it, or warn that it is ignored.
CLI::Option* not_empty(CLI::Option* option);
CLI::Option* ignored_if_empty(CLI::Option* option);
// The value may be inline JSON or the name of a JSON file. It warns of a key that is there twice.
// With `is_named`, that follows "NAME=".
CLI::Option* json_text(CLI::Option* option, bool is_named = false);

// A whole number in that range. It is decimal even with a leading zero.
CLI::Validator whole(std::uint64_t least = 0, std::uint64_t most = UINT64_MAX);
CLI::Validator between(double least, double most);

// The subcommands, in groups. They only parse and print: engine/ does the work.
void add_server_commands(Commands& commands);  // play, serve and bake.
void add_batch_commands(Commands& commands);   // selfplay, league, compare, report, merge and policy.
void add_log_commands(Commands& commands);     // import, review, export, replay and perceive.
void add_manual_command(Commands& commands);

void add_scenario_options(const Commands& commands, CLI::App& command, engine::ScenarioOptions& options);

}  // namespace crewpilot::cli
