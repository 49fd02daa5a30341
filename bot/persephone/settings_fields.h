// The name and range of every setting in JSON. A new setting needs one line here.
#pragma once

#include "bot/persephone/settings.h"
#include "bot/policy_file.h"

namespace crewpilot::persephone {

// The fields point into `s`.
constexpr auto fields_of(BotSettings& s) {
  constexpr int kTicks = 1'000'000;
  return std::to_array<SettingField>({
      {"page_ticks", &s.page_ticks, 0, kTicks},
      {"listen_ticks", &s.listen_ticks, 0, kTicks},
      {"linger_ticks", &s.linger_ticks, 1, kTicks},
      {"shun_ticks", &s.shun_ticks, 0, kTicks},
      {"talk", &s.talk},
      {"plain_asks", &s.plain_asks},
      {"usurp", &s.usurp},
      {"pass_lead", &s.pass_lead},
      {"sabotage", &s.sabotage},
      {"nav.search_budget", &s.nav.search_budget, 1, 10'000'000},
      {"nav.look_ahead", &s.nav.look_ahead, 1, 200},
      {"nav.frozen_ticks", &s.nav.frozen_ticks, 1, 1000},
      {"nav.sidestep_distance", &s.nav.sidestep_distance, 1, 200},
      {"nav.menu_margin", &s.nav.menu_margin, 0, 1000},
      {"nav.menu_retries", &s.nav.menu_retries, 0, 16},
      {"assumed.rounds", &s.assumed_rounds, 1, 1000},
      {"assumed.item_cooldown", &s.item_cooldown, 0, kTicks},
      {"assumed.shout_cooldown", &s.shout_cooldown, 0, kTicks},
  });
}

}  // namespace crewpilot::persephone
