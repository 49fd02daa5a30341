// Weighs a meeting's evidence, and words what the bot has to say.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

// What others hold against each living colour but the bot's own. A speaker's last accusation counts 1, or 2
// if they say that they saw the deed.
std::array<int, kColorCount> hearsay(const Beliefs& beliefs);

// Hearsay, and what the bot knows itself: proof outweighs any talk, standing by a body counts 1, and
// claiming to have seen the bot kill or vent is a lie that counts 2 against the speaker.
std::array<int, kColorCount> guilt(const Beliefs& beliefs);

// The first proof against someone who is alive, or null.
const Clue* find_proof(const Beliefs& beliefs);

// A vote for the one seat with the highest score, if that is enough; otherwise a skip.
Ballot ballot_from(const Situation& now, const std::array<int, kColorCount>& scores, std::string_view reason);

// These are true, and an accusation ends in "COLOUR sus", which the stock bots understand.
std::string testimony(const Beliefs& beliefs, const MapSource& map);
std::string alibi(const Beliefs& beliefs);

}  // namespace crewpilot::among_them
