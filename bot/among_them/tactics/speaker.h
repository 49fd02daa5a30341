// Composes what the bot says in a meeting.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

// The first proof against someone who is alive, or null.
const Clue* find_proof(const Beliefs& beliefs);

// Short, true, and from its own eyes alone. An accusation ends in "COLOUR sus", and nothing else holds that
// word: the stock bots take the colour before the last "sus" on the screen, even after "not".
std::string testimony(const Beliefs& beliefs, const MapSource& map, int fair_length = INT_MAX);
std::string alibi(const Beliefs& beliefs);

// Each player has one message before the stock bots vote, and only six messages are kept. So speakers take
// turns by seat, and accusations come last.
class Speaker {
 public:
  // Call it on each tick of a meeting. It returns what compose() gave on one of them, and nothing on the
  // others.
  template <class Compose>
  std::string speak(const Situation& now, Compose&& compose) {
    constexpr int kAccusationsFrom = 28;
    const int turn = now.beliefs.tick - now.beliefs.meeting->began - 2 * now.seen.vote.own_seat.value_or(0);
    if (turn < 0) return {};
    if (std::exchange(meeting_, now.beliefs.meeting->began) != now.beliefs.meeting->began) line_ = compose();
    return turn >= kAccusationsFrom || !line_.ends_with(" sus") ? std::exchange(line_, {}) : std::string();
  }

 private:
  int meeting_ = -1;
  std::string line_;
};

}  // namespace crewpilot::among_them
