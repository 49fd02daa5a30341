// A policy says what the bot wants. It sees no pixels and presses no buttons.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/random.h"
#include "bot/among_them/beliefs.h"
#include "bot/among_them/settings.h"
#include "bot/named_policy.h"
#include "bot/why.h"
#include "nav/navigator.h"

namespace crewpilot::among_them {

struct Intent {
  enum class Act {
    kNone,
    kWork,  // Hold A once inside the goal.
    kUse,   // Tap A now: report, kill or press the button.
  };
  std::optional<Goal> goal;  // None to stand still.
  Act act = Act::kNone;
  Why why;
  std::vector<Danger> dangers;  // Places for the route to avoid. Give them on every tick that they hold.
};

struct Ballot {
  int seat = kSkipVote;
  bool final = false;  // Until then the cursor only waits on it. The bot votes anyway when time runs short.
  std::string say;     // Sent once, if it has not just been said.
  Why why;
};

// Goal ids, by what they stand for. Bans are kept by id.
enum class Target { kStation, kPatrol, kPlayer, kBody, kButton, kEscape };
constexpr int goal_id(Target kind, int index) { return static_cast<int>(kind) << 16 | index; }
constexpr Target target_of(int goal) { return static_cast<Target>(goal >> 16); }

// The quickest way to a station, touching it where the way on to `next` is shortest.
inline Goal station_goal(const Map& map, int station, int next = -1) {
  return {
      goal_id(Target::kStation, station), {map.source.stations[station].area}, false, false, station, next};
}

struct Situation {
  const Map& map;
  const BotSettings& settings;
  const Observation& seen;
  const Beliefs& beliefs;
  const Navigator& navigator;
  Progress progress;  // How the last intent's goal was going.
  Random& random;
  std::optional<int>
      used_at;  // The tick on which A was last pressed for Act::kUse, which may wait to be safe.

  // Where a button pressed now will find the bot.
  [[nodiscard]] WorldPos upcoming() const {
    return navigator.motion().upcoming(navigator.terrain()).position;
  }
};

// One policy plays one role in one game.
class Policy {
 public:
  virtual ~Policy() = default;
  // On the play screen, when the position is known.
  virtual Intent decide(const Situation& now) = 0;
  // On the vote screen, while alive.
  virtual Ballot vote(const Situation& now) = 0;
};

// The type of each make_NAME_policy().
using PolicyFunction = std::unique_ptr<Policy>(Role role);
using PolicyMaker = std::function<PolicyFunction>;

// One for each file in policies/. The build defines it.
std::span<const NamedPolicy<PolicyFunction>> policies();

}  // namespace crewpilot::among_them
