// The subcommands, in groups. They only parse and print: engine/ does the work.
#pragma once

#include "cli/options.h"
#include "engine/scenario.h"

namespace crewpilot::cli {

void add_server_commands(Commands& commands);  // play, serve and bake.
void add_batch_commands(Commands& commands);   // selfplay, compare, report, merge and policy.
void add_log_commands(Commands& commands);     // review, export, replay and perceive.
void add_manual_command(Commands& commands);

void add_scenario_options(const Commands& commands, CLI::App& command, engine::ScenarioOptions& options);

}  // namespace crewpilot::cli
