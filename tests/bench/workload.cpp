#include "arena/among_them/game.h"
#include "arena/among_them/renderer.h"
#include "bot/among_them/policy_bot.h"
#include "tests/bench/bench.h"
#include "tests/support/bots.h"

namespace crewpilot::bench {

using namespace among_them;

Workload record_games(const SharedMap& map, int games) {
  constexpr int kSeats = Rules{}.min_players;
  const BotFactory make_bot = test::among_them_bots(map);
  Workload work{map};
  for (int seed = 1; seed <= games; ++seed) {
    Game game(map->source, {.seed = static_cast<std::uint64_t>(seed)});
    std::vector<std::unique_ptr<Bot>> bots;
    std::vector<Tape> tapes;
    for (int slot = 0; slot < kSeats; ++slot) {
      game.join(slot, std::to_string(slot));
      bots.push_back(make_bot(tapes.emplace_back(Tape{work.tapes.size() + slot}).seed));
    }
    std::vector<State> states;
    while (!game.state().outcome) {
      game.step();
      const State& state = states.emplace_back(game.state());
      for (int slot = 0; slot < kSeats; ++slot) {
        Picture picture;
        render(*map, game.config().rules, state, &state.players[slot], picture);
        pack(picture, tapes[slot].frames.emplace_back());
        bots[slot]->observe(tapes[slot].frames.back());
        const Action action = bots[slot]->act();
        game.chat(slot, action.chat);
        game.hold(slot, action.buttons);
      }
    }
    for (int slot = 0; slot < kSeats; ++slot) {
      const Tape& tape = work.tapes.emplace_back(std::move(tapes[slot]));
      for (std::size_t tick = 0; tick < states.size(); ++tick) {
        if (states[tick].phase != Screen::kPlaying) continue;
        work.shots.push_back({&tape.frames[tick], states[tick].players[slot].motion.position});
        if (slot == 0 && tick % 8 == 0) work.states.push_back(states[tick]);
      }
    }
  }
  return work;
}

}  // namespace crewpilot::bench
