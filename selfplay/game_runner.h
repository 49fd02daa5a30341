// Joins bots to a simulation, each behind its own link. A bot gets its seat's messages and nothing else.
#pragma once

#include "game/bot.h"
#include "game/simulation.h"
#include "selfplay/link.h"

namespace crewpilot::selfplay {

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

  void step();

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
