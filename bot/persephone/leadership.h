// Gets the room's leadership into the right hands. Team-mates who have heard the same shouts agree unasked.
#pragma once

#include "bot/persephone/rendezvous.h"

namespace crewpilot::persephone {

// The team-mate in this room who should lead it: one with no key role if there is one, as a leader cannot
// change rooms.
std::optional<int> heir(const Beliefs& beliefs, Team team);

// A vote against the leader, if the team has the votes.
std::optional<Intent> usurp(const Situation& now);

// The part of either side when a leader with a key role, who may have to travel, passes the lead to the heir.
std::optional<Intent> hand_over(const Situation& now, Rendezvous& rendezvous);

}  // namespace crewpilot::persephone
