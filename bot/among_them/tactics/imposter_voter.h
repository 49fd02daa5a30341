// How an imposter talks and votes.
#pragma once

#include <bit>

#include "bot/among_them/reckoning.h"
#include "bot/among_them/tactics/speaker.h"

namespace crewpilot::among_them {

class ImposterVoter {
 public:
  // For each frame of a vote. `ours` is the bot and those whom it knows to be its partners.
  Ballot vote(const Situation& now, const WinForecast& odds, ColorSet ours);
  // Whether the crew may weigh what an imposter says and does. It takes them to until a meeting has passed
  // with little reasoning in it.
  [[nodiscard]] bool crew_may_reason(const Beliefs& beliefs) const {
    return beliefs.round == 0 || std::popcount(reasoners_) > 1;
  }
  // A crew that gives no reasons may still vote on what it has seen.
  [[nodiscard]] bool crew_may_watch(const Beliefs& beliefs) const;
  // Most of them voted against someone in the first moments of the last meeting.
  [[nodiscard]] bool crew_is_hasty(const Beliefs& beliefs) const {
    return is_hasty_ && !crew_may_reason(beliefs);
  }
  // Whether a meeting straight after the last would be likely to eject a crewmate.
  [[nodiscard]] bool would_eject_crew(const Beliefs& beliefs) const;

 private:
  void note_haste(const Situation& now, ColorSet ours);
  [[nodiscard]] std::optional<int> scapegoat(const Situation& now, ColorSet ours) const;
  [[nodiscard]] Lines lines(const Situation& now, ColorSet ours) const;

  Speaker speaker_;
  ColorSet reasoners_ = 0;                     // Crew who have given a reason, or vouched for someone.
  bool is_hasty_ = false, was_hasty_ = false;  // In the newest meeting, and in the one before.
  std::optional<int> better_;                  // Than the plain choice, by the tally.
  std::tuple<int, ColorSet, int> weighed_;     // For that meeting, those who had voted, and that choice.
};

}  // namespace crewpilot::among_them
