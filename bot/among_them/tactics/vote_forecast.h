// Plays out a vote from what the bot believes, to find what each of its own ballots would lead to.
#pragma once

#include "bot/among_them/reckoning.h"

namespace crewpilot::among_them {

// A ballot or an ejection: a colour, or this for nobody.
inline constexpr int kNobody = kColorCount;
using ByChoice = std::array<double, kColorCount + 1>;

// The crew's chance of winning after each player is ejected, or nobody is. `delay` is the ticks that their
// tasks will lose first. An imposter knows who is guilty, and crew go by their posterior.
ByChoice crew_chances_after(const Beliefs& beliefs, const WinForecast& odds, bool resets_cooldowns,
                            int delay = 0);
// The same if there is no meeting at all.
double crew_chance_without_meeting(const Beliefs& beliefs, const WinForecast& odds);

// For each ballot that the bot could cast, the mean of `worth` over who is then ejected. Those who have yet
// to vote do as they and the table have done before. `view` is null for a meeting that has not been called.
ByChoice worth_of_ballots(const Beliefs& beliefs, const VoteView* view, const ByChoice& worth);

// The others have had time to speak, or are saying nothing. It does not count what `ours` say.
bool has_listened(const Situation& now, ColorSet ours);
// Whether the others have voted, or have been still for `vote_patience`, or time is running short.
bool has_seen_tally(const Situation& now);
// A seat or kSkipVote, if that would help the bot's side by `tactical_gain` more than a ballot for `held`.
std::optional<int> better_ballot(const Situation& now, const WinForecast& odds, int held);

}  // namespace crewpilot::among_them
