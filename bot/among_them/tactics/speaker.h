// Composes what the bot says in a meeting.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

// The first proof against someone who is alive, or null.
const Clue* find_proof(const Beliefs& beliefs);

// What a player could say, the most pressing first. An empty line is passed over.
using Lines = std::array<std::string, 4>;

// True, and from its own eyes alone. docs/tactics.md gives the forms, and who acts on each.
Lines crew_lines(const Beliefs& beliefs, const MapSource& map, int fair_length = INT_MAX);
std::string alibi(const Beliefs& beliefs);
// Empty unless someone has accused the bot in this meeting, or voted against it.
std::string answer(const Beliefs& beliefs, const std::string& alibi);

// Each player has one message before the stock bots vote, and few messages fit on the screen. So speakers
// take turns by seat, and accusations come last.
class Speaker {
 public:
  // Call it on each tick of a meeting. Whenever the server would take a message, it returns the first of the
  // lines from compose() that it has not said yet.
  template <class Compose>
  std::string speak(const Situation& now, Compose&& compose) {
    const Meeting& meeting = *now.beliefs.meeting;
    if (std::exchange(meeting_, meeting.began) != meeting.began) begin(now);
    const std::pair news{meeting.began, meeting.last_news};
    if (std::exchange(composed_for_, news) != news) lines_ = compose();
    return now.beliefs.tick < next_turn_ ? std::string() : pick(now);
  }

 private:
  void begin(const Situation& now);
  std::string pick(const Situation& now);

  int meeting_ = -1;
  int next_turn_ = 0;
  Lines lines_;
  std::pair<int, int> composed_for_{-1, 0};  // The meeting, and its newest vote or chat.
  std::vector<std::string> said_;
};

}  // namespace crewpilot::among_them
