#include "tests/support/maps.h"

#include "maps/import.h"
#include "tests/support/paths.h"

namespace crewpilot::test {

SharedMap real_map(const std::string& file) {
  return std::make_shared<const Map>(import_map(game_data() / "data" / file).and_then(bake_layers).value());
}

}  // namespace crewpilot::test
