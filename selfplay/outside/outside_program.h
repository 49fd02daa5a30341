// A command line that takes a seat: what to call it, and whether it is the program that played before.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/result.h"

namespace crewpilot::selfplay {

struct OutsideProgram {
  std::string command;  // To run. It may hold secrets, and nothing below does.
  std::string label;    // The name that it was given, or else the command with its secrets hidden.
  // Of the command, the files that it runs, and the files and variables that those name. A version stands in
  // for all but the first two. It is the same on any machine that has the same of these.
  std::string digest;
  // Why it might change and keep its digest, as in "it runs docker". Empty if it cannot, or has a version.
  std::string doubt;
  std::string missing;  // The program, if the command is only a call of one that cannot be run.
  std::map<std::filesystem::path, std::filesystem::file_time_type> code;  // The files that it runs.

  // Fails if one of those files has been written since.
  [[nodiscard]] Result<void> check_unchanged() const;
};

// From "COMMAND", "NAME: COMMAND" or "NAME@VERSION: COMMAND". Nothing is run.
OutsideProgram inspect_program(const std::string& source);

// A digest of the running program, which has the rules and every policy in it.
const std::string& this_build();
// Different in every process. A setup that has it in its id shares no game with another run.
const std::string& this_run();

}  // namespace crewpilot::selfplay
