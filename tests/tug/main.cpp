// crewpilot with one more game.
#include "cli/program.h"
#include "engine/games.h"
#include "tests/tug/definition.h"

int main(int argc, char** argv) {
  crewpilot::GameList games = crewpilot::engine::built_in_games();
  games.push_back(&crewpilot::tug::definition());
  return crewpilot::cli::run_program(games, argc, argv);
}
