// The settings of the bot for Persephone's Escape. Times are in ticks. Each has a line in settings_fields.h,
// which gives it a name and a range in JSON.
#pragma once

#include "game/persephone/rules.h"
#include "nav/settings.h"

namespace crewpilot::persephone {

struct BotSettings {
  NavSettings nav{.search_budget = 600};

  int page_ticks = 54;    // How long each page of the intro is left for others to read.
  int listen_ticks = 24;  // How long it waits for the room to speak, at the start of a round.
  int linger_ticks = 96;  // How long it waits in a whisper in which nothing is happening.
  int shun_ticks = 240;   // How long it leaves alone somebody who would not meet it.

  bool talk = true;         // It shouts who it is, and reads what others shout.
  bool plain_asks = false;  // With no key role, it still swaps roles with those who do not speak.
  bool usurp = true;
  bool pass_lead = true;
  bool sabotage = true;  // As leader it keeps the other team's pair apart, once its own is safe.

  int assumed_rounds = 1;  // The fewest rounds to expect, if the schedule was not shown.
  // First guesses at the cooldowns, which the bot corrects by trying.
  int item_cooldown = kItemCooldownTicks;
  int shout_cooldown = kShoutCooldownTicks;
};

}  // namespace crewpilot::persephone
