#include "engine/games.h"

#include "engine/among_them/definition.h"
#include "engine/crewrift/definition.h"
#include "engine/persephone/definition.h"

namespace crewpilot::engine {

GameList built_in_games() {
  return {&among_them::definition(), &persephone::definition(), &crewrift::definition()};
}

}  // namespace crewpilot::engine
