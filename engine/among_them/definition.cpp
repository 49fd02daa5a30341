#include "engine/among_them/definition.h"

#include <nlohmann/json.hpp>

#include "arena/among_them/parts.h"
#include "bot/among_them/observer.h"
#include "bot/among_them/policy_bot.h"
#include "bot/among_them/settings_fields.h"
#include "bot/among_them/unmapped/pack_learner.h"
#include "engine/among_them/configs.h"
#include "game/bitscreen/protocol.h"
#include "nav/baking/bake.h"
#include "nav/baking/map_loader.h"
#include "perception/among_them/map_recognizer.h"
#include "review/among_them/presentation.h"
#include "selfplay/among_them/evidence_fitter.h"

namespace crewpilot::among_them {
namespace {

LoadedPolicy read_policy(std::string_view json) {
  auto policy = configure_policy<BotSettings>(json, policies());
  check_settings(policy.settings);
  policy.loaded.make_bot = [make = policy.make, settings = policy.settings](const MapList& maps,
                                                                            std::uint64_t seed) {
    return std::make_unique<PolicyBot>(maps, make, seed, settings);
  };
  return policy.loaded;
}

Result<Scenario> load_scenario(const std::string& config_source, const std::string& map_source,
                               const Notify& warn) {
  const Result<Config> config = load_config(config_source);
  if (!config) return error_of(config);
  const Result<SharedMap> map = load_map(map_source.empty() ? configured_map(config->map_path) : map_source);
  if (!map) return error_of(map);
  for (const std::string& fault : map_warnings(**map)) warn(fault);
  return check_config(*config, static_cast<int>((*map)->source.stations.size())).map([&] {
    return make_scenario(*map, *config);
  });
}

ScoreLimits score_limits(const std::string& json) {
  const Config config = json.starts_with('{') ? load_config(json).value_or(Config{}) : Config{};
  int tasks = config.rules.tasks_per_player;
  for (const SlotConfig& slot : config.slots) {
    if (slot.tasks) tasks = std::max(tasks, static_cast<int>(slot.tasks->size()));
  }
  return {.points = {kWinPoints + kTaskPoints * tasks, kWinPoints},
          .points_per_opponent = {0, kKillPoints},
          .ticks = config.rules.max_ticks > 0 ? config.rules.max_ticks : HUGE_VAL};
}

}  // namespace

Scenario make_scenario(const SharedMap& map, const Config& config) {
  Scenario scenario = scenario_of(pixel_parts(map), config);
  scenario.game = &definition();
  scenario.config = changed_config(config, {}).dump();
  return scenario;
}

const GameDefinition& definition() {
  static const GameDefinition kGame = {
      .name = "among-them",
      .title = "Among Them",
      .is_default = true,
      .teams = {"crew", "imposters"},
      .roles = {"crew", "imposter"},
      .max_players = kMaxPlayers,
      .protocol = &kBitscreen,
      // Its screens can be read only with the server's own art.
      .recognises = [](Message) { return Recognition::kMaybe; },
      .has_maps = true,
      .bots_need_maps = true,
      .policy_names = policy_names(policies()),
      .read_policy = read_policy,
      .make_observer =
          [](const MapList& maps) { return make_observer(std::make_unique<MapRecognizer>(maps)); },
      .open_learner = PackLearner::open,
      .load_scenario = load_scenario,
      .results =
          {.has_points = true,
           .has_votes = true,
           .default_config = "the league's",
           .events = kEventKeys,
           .event_rows = {{"events",
                           "{kills} kills, {vents} vents, {reports} reports, {button_calls} button calls"},
                          {"meetings",
                           "{ejections} ejected, {imposters_ejected} of them imposters; {votes_timed_out} "
                           "votes timed out"}},
           .marked_heat = {"kills", "Kills"},
           .limits = score_limits},
      .presentation = &presentation(),
      .make_fitter = make_evidence_fitter,
  };
  return kGame;
}

}  // namespace crewpilot::among_them
