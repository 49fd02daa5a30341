// The part of a logged mind that every game's player has: its decision and its route.
#pragma once

#include "bot/why.h"
#include "nav/navigator.h"
#include "record/tick.h"

namespace crewpilot {

// name_of_option(option) names each thing that was weighed.
template <class NameOfOption>
void add_intent(const Why& why, const Navigator& navigator, NameOfOption&& name_of_option,
                record::Mind& mind) {
  mind.stage = why.stage;
  mind.reason = why.reason;
  for (const Weighed& weighed : why.scores) {
    std::string name = name_of_option(weighed.option);
    if (std::ranges::count(mind.scores, name, &record::Score::name) == 0)
      mind.scores.push_back({std::move(name), static_cast<double>(weighed.score)});
  }
  mind.delay = navigator.motion().delay();
  if (!mind.position) return;
  mind.aim = navigator.aim();
  if (const Route* route = navigator.route()) {
    for (const Route::Corner& corner : route->corners) mind.route.push_back(corner.at);
  }
}

}  // namespace crewpilot
