#include "cli/program.h"
#include "engine/games.h"

int main(int argc, char** argv) {
  return crewpilot::cli::run_program(crewpilot::engine::built_in_games(), argc, argv);
}
