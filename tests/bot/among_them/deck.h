// The map and the seats that the bot's scenes are played with.
#pragma once

#include "tests/support/maps.h"
#include "tests/support/scrimmage.h"

namespace crewpilot::test {

// 480x192. The wall at x 224..239 has a door in the south; the cell in the north-west is sealed.
inline SharedMap deck() {
  static const SharedMap map = draw_map({".#############################",  //
                                         "##............#..............#",  //
                                         "#...T.........#.....T........#",  //
                                         "#.............#..............#",  //
                                         "#.............#...........2..#",  //
                                         "#....H....1...#..............#",  //
                                         "#.............#..............#",  //
                                         "#.............#..............#",  //
                                         "#.B.......T...............T..#",  //
                                         "#............................#",  //
                                         "#............................#",  //
                                         "##############################"},
                                        16);
  return map;
}

// Red, the bot, is crew with these tasks; orange is the imposter; yellow, light blue and pink are crew.
inline std::string as_crew(const std::string& tasks, const std::string& more = "") {
  return fmt::format(
      R"({}"killCooldownTicks": 0, "imposterCount": 1, "slots": [{{"role": "crew", "tasks": {}}},
      {{"role": "imposter"}}, {{}}, {{}}, {{}}])",
      more, tasks);
}

// Red, the bot, and orange are the imposters, among five crew.
inline std::string as_imposter(const std::string& more) {
  return more +
         R"("imposterCount": 2, "slots": [{"role": "imposter"}, {"role": "imposter"}, {}, {}, {}, {}, {}])";
}

}  // namespace crewpilot::test
