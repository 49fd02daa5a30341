// A script is a policy in a file of Python. Only the program in python/ has an interpreter to run one.
#pragma once

#include "game/game_definition.h"
#include "record/tick.h"

namespace crewpilot {

// The kind of event in which a log keeps the answer to a slow call.
inline constexpr std::string_view kAnswerEvent = "answer";

// Where a script's bots will play. It decides what an exception and a slow call do.
enum class Venue { kArena, kLive, kReplay };

// The second form names a class that the interpreter already holds.
constexpr bool is_script(std::string_view policy_name) {
  return policy_name.ends_with(".py") || policy_name.starts_with("class ");
}

class ScriptedBot : public Bot {
 public:
  // The built-in bot that sees and walks for it.
  virtual Bot& body() = 0;
  // For a replay, before the first message: the log's answers, with that message as frame 0.
  virtual void recall(const std::vector<record::Event>& /*answers*/) {}
};

// Completes a policy that is named for a script, and whose settings have been read. It is set once, before
// any command runs, and is null in a program that has no interpreter.
using ScriptLoader = Result<LoadedPolicy> (*)(const GameDefinition&, LoadedPolicy, Venue);
inline ScriptLoader& script_loader() {
  static ScriptLoader loader = nullptr;
  return loader;
}

}  // namespace crewpilot
