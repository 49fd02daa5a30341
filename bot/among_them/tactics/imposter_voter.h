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
  // Whether a meeting straight after the last would be likely to eject a crewmate.
  [[nodiscard]] bool would_eject_crew(const Beliefs& beliefs) const;

 private:
  void note_haste(const Situation& now, ColorSet ours);
  [[nodiscard]] std::optional<int> scapegoat(const Situation& now, ColorSet ours) const;
  [[nodiscard]] Lines lines(const Situation& now, ColorSet ours) const;

  Speaker speaker_;
  ColorSet reasoners_ = 0;          // Crew who have given a reason, or vouched for someone.
  std::vector<Color> hasty_seats_;  // In order, if most of the crew last voted against someone at once.
  bool was_hasty_ = false;          // In the meeting before this one.
  std::optional<int> better_;       // Than the plain choice, by the tally.
  std::tuple<int, ColorSet, int> weighed_;  // For that meeting, those who had voted, and that choice.
};

}  // namespace crewpilot::among_them
