// Identifies a command line that plays a seat: its label, and a digest that changes when the program does.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/result.h"

namespace crewpilot::selfplay {

struct OutsideProgram {
  std::string command;  // The command to run. Only this member may hold secrets.
  std::string label;    // The name that it was given, or else the command with its secrets hidden.
  // A digest of the command, the files that it runs, and the files and variables that those name. With a
  // version, the version replaces the last part. It does not depend on the machine.
  std::string digest;
  // Why the digest could miss a change, as in "it runs docker". Empty if it cannot, or with a version.
  std::string doubt;
  std::string missing;  // Set to the program if the command is one call that cannot be run.
  std::map<std::filesystem::path, std::filesystem::file_time_type> code;  // The files that it runs.

  // Fails if one of those files has been written since.
  [[nodiscard]] Result<void> check_unchanged() const;
};

// From "COMMAND", "NAME: COMMAND" or "NAME@VERSION: COMMAND". Nothing is run.
OutsideProgram inspect_program(const std::string& source);

// A digest of the running program, which has the rules and every policy in it.
const std::string& this_build();
// An id that is unique to this process. A setup that includes it shares no game with another run.
const std::string& this_run();

}  // namespace crewpilot::selfplay
