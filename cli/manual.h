// The man page and the shell's completion, written from the commands themselves so that they stay true.
#pragma once

#include "cli/command.h"

namespace crewpilot::cli {

// What the program does, and some first things to try with it, a line each.
inline constexpr const char* kPurpose =
    "Plays Among Them from its pixels. With no subcommand, it runs `play`.";
inline constexpr const char* kFirstExamples[] = {
    "crewpilot play ws://HOST:PORT/player --map path/to/the/game --record logs",
    "crewpilot review logs",
    "crewpilot selfplay --games 100 --results games.jsonl",
    "crewpilot play --help",
};

// `commands` must outlive it, and may come to hold it.
Command manual_command(const std::vector<Command>& commands);

}  // namespace crewpilot::cli
