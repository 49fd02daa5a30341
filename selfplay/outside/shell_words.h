// Reads plain shell text as /bin/sh would, without running it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crewpilot::selfplay {

struct ShellWords {
  // The words of each simple command, unquoted and with variables of the environment filled in. Comments and
  // the files that output goes to are left out. An argument of the script, such as $1, becomes "$".
  std::vector<std::vector<std::string>> commands;
  std::vector<std::string> variables;  // The names of the variables that were filled in.
  bool is_exact = true;                // False if a word is known only at run time, like $(...).
};

ShellWords read_shell_words(std::string_view text);

}  // namespace crewpilot::selfplay
