// A room's leadership: voting for it, handing it over, and the leader's choice of who changes rooms.
// Teammates who hear the same shouts pick the same leader.
#pragma once

#include "bot/persephone/policy.h"
#include "bot/persephone/rendezvous.h"

namespace crewpilot::persephone {

// The teammate in this room who should lead it. One with no key role is preferred, because a leader cannot
// change rooms.
std::optional<int> successor(const Beliefs& beliefs, Team team);

// Votes to replace an opposing leader, if the team has a majority in the room.
std::optional<Intent> usurp(const Situation& now);

// Plays either side of a handover, in which a leader who may need to change rooms passes the lead on.
std::optional<Intent> hand_over(const Situation& now, Rendezvous& rendezvous);

// Chooses who changes rooms, on the select screen. `coin` is a random bit that stays the same all round. It
// settles the choices that the other leader must not be able to predict.
Intent choose_hostages(const Situation& now, bool coin);

}  // namespace crewpilot::persephone
