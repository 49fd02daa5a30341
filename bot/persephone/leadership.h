// Votes for and hands over a room's leadership. Teammates who hear the same shouts pick the same leader.
#pragma once

#include "bot/persephone/rendezvous.h"

namespace crewpilot::persephone {

// The teammate in this room who should lead it. One with no key role is preferred, because a leader cannot
// change rooms.
std::optional<int> successor(const Beliefs& beliefs, Team team);

// Votes to replace an opposing leader, if the team has a majority in the room.
std::optional<Intent> usurp(const Situation& now);

// Plays either side of a handover, in which a leader who may need to change rooms passes the lead on.
std::optional<Intent> hand_over(const Situation& now, Rendezvous& rendezvous);

}  // namespace crewpilot::persephone
