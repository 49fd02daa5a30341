// Shouts what the room has not heard yet, and repeats a shout that the game drops.
#pragma once

#include "bot/persephone/policy.h"

namespace crewpilot::persephone {

class Announcer {
 public:
  // Returns the text to shout on this tick, or nothing. It is `own` if the room has not heard that in this
  // round, and otherwise the role of a key teammate who does not shout.
  std::string shout(const Situation& now, const Claim& own);

 private:
  struct Sent {
    Claim claim;
    int tick = 0;
    bool is_early = false;  // Sent while the cooldown was thought to be running.
  };

  [[nodiscard]] std::optional<Claim> news(const Situation& now, const Claim& own) const;
  void check_last(const Situation& now);
  void take_back_last();

  std::optional<Cooldown> cooldown_;
  std::optional<Sent> unchecked_;  // The last shout, until the chat shows whether it arrived.
  std::optional<Claim> said_;      // Its own claim, as shouted in this round.
  Players named_;
  int round_ = 0;
};

}  // namespace crewpilot::persephone
