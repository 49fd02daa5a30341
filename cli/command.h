// What every subcommand's file provides, and the helpers that they share.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "base/result.h"

namespace crewpilot::cli {

// A command describes its options as data, so that only main.cpp pays for compiling CLI11.
struct Option {
  std::string names;  // "-o,--output", or a bare word for a positional argument.
  // A list takes every remaining argument if it is positional, and otherwise one value each time it is given.
  std::variant<bool*, int*, std::uint64_t*, double*, std::string*, std::vector<std::string>*> value;
  std::string help;
  bool required = false;
  int least = 0, most = 0;  // The range of an int or a double.
  bool* given = nullptr;    // If not null, set when the option was on the command line.
  // What a text may be. An empty one is otherwise a mistake, as from an unset shell variable.
  enum class Text { kPlain, kJson, kMayBeEmpty } text = Text::kPlain;
};

// Its value may be inline JSON or the name of a JSON file.
inline Option takes_json(Option option) {
  option.text = Option::Text::kJson;
  return option;
}
inline Option may_be_empty(Option option) {
  option.text = Option::Text::kMayBeEmpty;
  return option;
}

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;  // They point into state that `run` owns.
  std::function<Result<void>()> run;
};

Command play_command();
Command serve_command();
Command bake_command();
Command perceive_command();
std::vector<Command> selfplay_commands();
std::vector<Command> log_commands();

// One line on stdout.
Result<void> print(const std::string& line);
// One line on stderr.
void progress(const std::string& line);
void warn(const std::string& line);

}  // namespace crewpilot::cli
