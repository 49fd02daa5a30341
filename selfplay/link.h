// The network between one seat and the arena, simulated from a seed.
#pragma once

#include <deque>
#include <optional>

#include "base/random.h"
#include "game/message.h"

namespace crewpilot::selfplay {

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

}  // namespace crewpilot::selfplay
