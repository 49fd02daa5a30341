#include "tests/bench_live/footage.h"

#include "arena/among_them/game.h"
#include "arena/among_them/renderer.h"
#include "nav/baking/map_loader.h"
#include "tests/support/bots.h"

namespace crewpilot::bench {

Result<Footage> film_game(const std::string& map_name, int most_ticks) {
  const Result<SharedMap> map = load_map(map_name);
  if (!map) return error_of(map);
  const BotFactory make_bot = test::among_them_bots(*map);

  among_them::Config config;
  config.rules.min_players = kSeats;
  among_them::Game game((*map)->source, config);
  std::vector<std::unique_ptr<Bot>> bots;
  for (int seat = 0; seat < kSeats; ++seat) {
    bots.push_back(make_bot(1000 + seat));
    game.join(seat, fmt::format("player-{}", seat));
  }

  Footage footage(kSeats);
  Picture picture;
  for (int tick = 0; tick < most_ticks && !game.state().outcome; ++tick) {
    game.step();
    for (int seat = 0; seat < kSeats; ++seat) {
      render(**map, config.rules, game.state(), game.state().in_slot(seat), picture);
      pack(picture, footage[seat].emplace_back());
      bots[seat]->observe(footage[seat].back());
      const Action action = bots[seat]->act();
      if (!action.chat.empty()) game.chat(seat, action.chat);
      game.hold(seat, action.buttons);
    }
  }
  return footage;
}

}  // namespace crewpilot::bench
