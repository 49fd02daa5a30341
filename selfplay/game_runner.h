// Joins bots to a simulation, each behind its own link. A bot gets its seat's messages and nothing else.
#pragma once

#include <deque>
#include <optional>

#include "base/random.h"
#include "game/bot.h"
#include "game/simulation.h"

namespace crewpilot::selfplay {

// The network between one seat and the arena, simulated from a seed.
struct LinkSettings {
  int latency = 0;  // Ticks. With 0, the answer to frame N acts in frame N + 1.
  int jitter = 0;   // Each answer is up to this many ticks later still, and never overtakes another.
  double drop = 0;  // The chance that a frame does not reach the bot, which then does not answer it.
};

class Link {
 public:
  Link(const LinkSettings& settings, std::uint64_t seed) : settings_(settings), random_(seed) {}

  // Whether the next frame gets through.
  bool carries_frame();
  void send(std::int64_t tick, Action action);
  // The oldest answer that has arrived by `tick`.
  std::optional<Action> receive(std::int64_t tick);

 private:
  LinkSettings settings_;
  Random random_;
  std::deque<std::pair<std::int64_t, Action>> on_the_way_;  // With the tick on which each is due.
};

struct OpenSeat {
  int slot = 0;
  Side team;
  std::uint64_t seed = 0;  // For its bot.
};
using SeatFiller = std::function<std::unique_ptr<Bot>(const OpenSeat&)>;

class GameRunner {
 public:
  // The two seeds fix the luck of the bots and their links. The simulation must outlive the runner.
  GameRunner(Simulation& simulation, const SeatFiller& fill, const LinkSettings& link,
             std::uint64_t game_seed, std::uint64_t bot_seed);

  void step() {
    play_tick();
    show_tick();
    take_answers();
  }
  // The parts of a step: the answers that have arrived are played, the bots see the result, and they answer.
  void play_tick();
  void show_tick();
  void take_answers();

  [[nodiscard]] int seats() const { return static_cast<int>(seats_.size()); }
  [[nodiscard]] const Bot& bot(int slot) const { return *seats_[slot].bot; }

 private:
  struct Seat {
    std::unique_ptr<Bot> bot;
    Link link;
    Buttons held;
    bool shown = false;  // Whether this tick's message got through.
  };

  Simulation* simulation_;
  std::vector<Seat> seats_;
  std::vector<SeatAction> arrived_;
  std::int64_t tick_ = 0;
};

}  // namespace crewpilot::selfplay
