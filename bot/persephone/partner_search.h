// Finds the other half of the bot's key pair and swaps roles with them, even if they never shout.
#pragma once

#include "bot/persephone/rendezvous.h"

namespace crewpilot::persephone {

class PartnerSearch {
 public:
  // Returns nullopt if there is nobody to swap with.
  std::optional<Intent> step(const Situation& now);

 private:
  [[nodiscard]] static Players worth_a_swap(const Situation& now);
  std::optional<Intent> in_whisper(const Situation& now, Players wanted);
  std::optional<int> choose(const Situation& now, Players wanted);
  void shun(const Situation& now, Players players);

  Rendezvous rendezvous_;
  std::optional<int> target_;
  int target_since_ = 0;
  std::array<int, kMaxPlayers> shunned_until_{};
  Players declined_;  // They did not ask to enter its last whisper, so it lets them open the next.
  int greeted_at_ = -kWhisperCooldownTicks;
};

}  // namespace crewpilot::persephone
