// A policy says what the bot wants. It sees no pixels and presses no buttons.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/random.h"
#include "bot/named_policy.h"
#include "bot/persephone/beliefs.h"
#include "bot/persephone/cooldown.h"
#include "bot/persephone/settings.h"
#include "bot/why.h"
#include "nav/navigator.h"

namespace crewpilot::persephone {

// What the bot should do. The Controller first opens whichever screen the act needs.
struct Intent {
  enum class Act {
    kWalk,  // Walks to `goal`, or stands if there is none. This and the next two leave any whisper.
    kOpenWhisper,
    kAskEntry,
    kStay,  // Stays in the whisper.
    kUse,   // Uses `item` of the whisper's menu. In the picker it takes one of `players`; if none, anyone.
    kReadShouts,
    kReadInfo,
    kVote,  // For one of `players`; with none, it withdraws its vote.
    kSend,  // As leader, `players` to the other room.
  };
  Act act = Act::kWalk;
  Why why;
  std::optional<Goal> goal;
  Item item = Item::kExit;
  Players players;
  bool commit = false;  // With kSend: the choice is final.
  bool waits = false;   // With kVote: it only moves the cursor.
  // Sent at once, as a shout or to the bot's whisper. In a whisper it needs ControlState::may_whisper.
  std::string say;
  std::vector<Danger> dangers;  // Places for the route to avoid. Give them on every tick that they hold.
};

// What the Controller has achieved so far, as far as the screen shows.
struct ControlState {
  Progress progress = Progress::kArrived;      // Of the last intent's goal.
  std::array<Cooldown, kItemCount> cooldowns;  // By Item.
  int offered_at = -1;                         // The tick of the last R.OFFER.
  int offered_color_at = -1;                   // The tick of the last C.OFFER.
  int voted_at = -1;
  std::optional<int> voted_for;  // Whom the last vote was meant for.
  int delay = 0;                 // The input delay.
  int longest_delay = 0;         // A press sent now arrives within this many ticks.
  // Whether a message sent now is sure to arrive as a shout, or sure to arrive in the bot's whisper.
  bool may_shout = true, may_whisper = false;
};

// How long a request to enter a whisper is left standing. A grant takes five presses.
inline int request_patience(const BotSettings& settings, const ControlState& control) {
  return settings.linger_ticks + 6 * control.delay;
}

struct Situation {
  const BotSettings& settings;
  const Observation& seen;
  const Beliefs& beliefs;
  const Navigator& navigator;
  const ControlState& control;
  Random& random;

  [[nodiscard]] Role role() const { return *beliefs.me().role; }
  [[nodiscard]] Team team() const { return team_of(role()); }
  [[nodiscard]] const Cooldown& cooldown(Item item) const {
    return control.cooldowns[static_cast<int>(item)];
  }
  // Whether the item is worth trying, though it may still be cooling down.
  [[nodiscard]] bool can_use(Item item) const { return cooldown(item).is_worth_a_try(beliefs.tick); }
  [[nodiscard]] bool can_rely_on(Item item) const { return cooldown(item).should_be_over(beliefs.tick); }
  // The round is too short for a vote, or for the walk to a meeting spot.
  [[nodiscard]] bool is_hurried() const { return beliefs.round_seconds.value_or(INT_MAX) <= 3; }
  // The schedule shows only five rounds, and may not have been shown at all. Then any round may be the last.
  [[nodiscard]] bool may_be_last_round() const {
    const auto listed = static_cast<int>(seen.briefing.rounds.size());
    return beliefs.round >= (listed > 0 ? listed : settings.assumed_rounds);
  }
  [[nodiscard]] bool is_last_round() const {
    return beliefs.round == std::ssize(seen.briefing.rounds) && beliefs.round < 5;
  }
};

// One policy plays one game.
class Policy {
 public:
  virtual ~Policy() = default;
  // Called on each frame of the active phases, once the bot knows its role and room.
  virtual Intent decide(const Situation& now) = 0;
};

// The type of each make_NAME_policy().
using PolicyFunction = std::unique_ptr<Policy>();
using PolicyMaker = std::function<PolicyFunction>;

// One for each file in policies/. The build defines it.
std::span<const NamedPolicy<PolicyFunction>> policies();

}  // namespace crewpilot::persephone
