// What stalking a player and escorting one have in common.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

// They are alive, were seen lately, and have not been given up.
inline bool can_follow(const Situation& now, Color color) {
  const Person& person = now.beliefs.people[color];
  return !person.dead && person.contact &&
         now.beliefs.tick - person.contact->tick <= now.settings.contact_memory &&
         !now.navigator.is_banned(goal_id(Target::kPlayer, color));
}

// Where they will soon be, unless a wall is in the way.
inline WorldPos ahead_of(const Situation& now, const Contact& contact) {
  constexpr int kLeadTicks = 6;
  const WorldPos ahead = contact.position + contact.step * kLeadTicks;
  return now.navigator.terrain().line_clear(contact.position, ahead) ? ahead : contact.position;
}

}  // namespace crewpilot::among_them
