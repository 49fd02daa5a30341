// Tells the room what is new to it, and says it again if the game drops the shout.
#pragma once

#include "bot/persephone/policy.h"

namespace crewpilot::persephone {

class Announcer {
 public:
  // What to shout on this tick, if anything: `own` when the room has not heard that in this round, or else
  // the name of a key team-mate who does not speak.
  std::string shout(const Situation& now, const Claim& own);

 private:
  struct Sent {
    Claim claim;
    int tick = 0;
    bool is_early = false;  // The cooldown was thought to be running still.
  };

  [[nodiscard]] std::optional<Claim> news(const Situation& now, const Claim& own) const;
  void check_last(const Situation& now);
  void take_back_last();

  std::optional<Cooldown> cooldown_;
  std::optional<Sent> unchecked_;  // The last shout, until the room's messages show what became of it.
  std::optional<Claim> said_;      // In this round.
  Players named_;
  int round_ = 0;
};

}  // namespace crewpilot::persephone
