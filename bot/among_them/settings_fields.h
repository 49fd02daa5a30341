// The name and range of every setting in JSON. A new setting needs one line here.
#pragma once

#include <array>

#include "base/bad_data.h"
#include "bot/among_them/settings.h"
#include "bot/among_them/sparring/kinds.h"
#include "bot/policy_file.h"
#include "game/among_them/vocabulary.h"

namespace crewpilot::among_them {

// All but the weights. The fields point into `s`.
constexpr auto listed_fields_of(BotSettings& s) {
  constexpr int kTicks = 10'000'000;
  constexpr int kPixels = 10'000;
  constexpr int kSpeed = 30'000;
  return std::to_array<SettingField>({
      {"clearly_shorter", &s.clearly_shorter, 0, kPixels},
      {"patrol_memory", &s.patrol_memory, 1, kTicks},
      {"contact_memory", &s.contact_memory, 0, kTicks},
      {"follow_gap", &s.follow_gap, 1, kPixels},
      {"closing_ticks", &s.closing_ticks, 0, kTicks},
      {"witness_memory", &s.witness_memory, 0, kTicks},
      {"crowd_patience", &s.crowd_patience, 0, kTicks},
      {"crowd_ban", &s.crowd_ban, 0, kTicks},
      {"vent_reach", &s.vent_reach, 0, kPixels},
      {"stalk_lead", &s.stalk_lead, 0, kTicks},
      {"stealth_patience", &s.stealth_patience, 0, kTicks},
      {"search_lead", &s.search_lead, 0, kTicks},
      {"witness_patience", &s.witness_patience, 0, kTicks},
      {"self_report", &s.self_report},
      {"partner_grace", &s.partner_grace, 0, kTicks},
      {"accuse", &s.accuse},
      {"listen_ticks", &s.listen_ticks, 0, kTicks},
      {"guilt_needed", &s.guilt_needed, 0, 1000},
      {"guilt_when_losing", &s.guilt_when_losing, 0, 1000},
      {"vote_patience", &s.vote_patience, 0, kTicks},
      {"tactical_gain", &s.tactical_gain, 0, 1000},
      {"cooldown_percent", &s.cooldown_percent, 1, 100},
      {"button_lead", &s.button_lead, 0, kTicks},
      {"muster_lead", &s.muster_lead, 0, kTicks},
      {"escort_guilt", &s.escort_guilt, 0, 100},
      {"escort_spare", &s.escort_spare, 0, kTicks},
      {.key = "sparring_kind", .value = &s.sparring_kind, .words = kSparringKinds},

      {"nav.search_budget", &s.nav.search_budget, 1, 10'000'000},
      {"nav.simplify_tolerance", &s.nav.simplify_tolerance, 0, 100},
      {"nav.longest_segment", &s.nav.longest_segment, 2, kPixels},
      {"nav.jump_cost", &s.nav.jump_cost, 0, kPixels},
      {"nav.look_ahead", &s.nav.look_ahead, 1, 200},
      {"nav.corner_overrun", &s.nav.corner_overrun, 0, 200},
      {"nav.off_route", &s.nav.off_route, 1, kPixels},
      {"nav.race_tries", &s.nav.race_tries, 1, 1000},
      {"nav.frozen_ticks", &s.nav.frozen_ticks, 1, 1000},
      {"nav.no_closer_ticks", &s.nav.no_closer_ticks, 1, kTicks},
      {"nav.sidestep_distance", &s.nav.sidestep_distance, 1, 200},
      {"nav.sidestep_ticks", &s.nav.sidestep_ticks, 1, kTicks},
      {"nav.ban_ticks", &s.nav.ban_ticks, 1, 100'000},
      {"nav.approach_deadline", &s.nav.approach_deadline, 1, kTicks},
      {"nav.effect_deadline", &s.nav.effect_deadline, 1, kTicks},
      {"nav.menu_margin", &s.nav.menu_margin, 0, 1000},
      {"nav.menu_retries", &s.nav.menu_retries, 0, 16},

      // These have the names that a server's config gives them.
      {"assumed.motionScale", &s.assumed.physics.scale, 1, kSpeed},
      {"assumed.accel", &s.assumed.physics.accel, 0, kSpeed},
      {"assumed.maxSpeed", &s.assumed.physics.max_speed, 0, kSpeed},
      {"assumed.frictionNum", &s.assumed.physics.friction_num, 0, kSpeed},
      {"assumed.frictionDen", &s.assumed.physics.friction_den, 1, kSpeed},
      {"assumed.stopThreshold", &s.assumed.physics.stop_threshold, 0, kSpeed},
      {"assumed.minPlayers", &s.assumed.min_players, 1, kMaxPlayers},
      {"assumed.imposterCount", &s.assumed.imposter_count, 0, kMaxPlayers},
      {"assumed.autoImposterCount", &s.assumed.auto_imposter_count},
      {"assumed.tasksPerPlayer", &s.assumed.tasks_per_player, 0, 1000},
      {"assumed.taskCompleteTicks", &s.assumed.task_complete_ticks, 1, kTicks},
      {"assumed.killCooldownTicks", &s.assumed.kill_cooldown_ticks, 0, kTicks},
      {"assumed.killRange", &s.assumed.kill_range, 0, kPixels},
      {"assumed.reportRange", &s.assumed.report_range, 0, kPixels},
      {"assumed.ventRange", &s.assumed.vent_range, 0, kPixels},
      {"assumed.buttonCalls", &s.assumed.button_calls, 0, kTicks},
      {"assumed.startWaitTicks", &s.assumed.start_wait_ticks, 0, kTicks},
      {"assumed.roleRevealTicks", &s.assumed.role_reveal_ticks, 0, kTicks},
      {"assumed.voteTimerTicks", &s.assumed.vote_timer_ticks, 1, kTicks},
      {"assumed.voteResultTicks", &s.assumed.vote_result_ticks, 0, kTicks},
      {"assumed.messageCooldownTicks", &s.assumed.message_cooldown_ticks, 0, kTicks},
      {"assumed.gameOverTicks", &s.assumed.game_over_ticks, 0, kTicks},
      {"assumed.maxTicks", &s.assumed.max_ticks, 0, kTicks},
      {"assumed.showTaskArrows", &s.assumed.show_task_arrows},
  });
}

inline std::vector<SettingField> fields_of(BotSettings& settings) {
  const auto listed = listed_fields_of(settings);
  std::vector<SettingField> fields(listed.begin(), listed.end());
  for (int i = 0; i < Weights::kCount; ++i)
    fields.push_back(
        {Weights::keys()[i], &settings.weights.values[i], -Weights::kLargest, Weights::kLargest});
  return fields;
}

// Throws BadData if the settings contradict each other.
inline void check_settings(const BotSettings& settings) {
  const Physics& physics = settings.assumed.physics;
  if (physics.friction_num > physics.friction_den) throw BadData("assumed.frictionNum is above frictionDen");
}

// The rules of a variant are not settings, and with padding take the room of two ints.
static_assert(sizeof(BotSettings) - sizeof(Weights) - 2 * sizeof(int) <=
                  sizeof(int) * std::tuple_size_v<decltype(listed_fields_of(std::declval<BotSettings&>()))>,
              "a setting has no line in listed_fields_of()");

}  // namespace crewpilot::among_them
