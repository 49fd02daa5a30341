#include "engine/crewrift/scenario.h"

#include <nlohmann/json.hpp>

#include "arena/crewrift/config.h"
#include "arena/crewrift/parts.h"
#include "arena/crewrift/replay_dialect.h"
#include "arena/crewrift/results.h"
#include "base/files.h"
#include "engine/among_them/configs.h"
#include "engine/among_them/definition.h"
#include "engine/among_them/replays.h"
#include "engine/crewrift/definition.h"
#include "nav/baking/bake.h"

namespace crewpilot::crewrift {
namespace {

// What makes a game of self-play differ from one of the default variant.
std::string changes_from_default(const Config& config) {
  const Config usual = load_config(std::string(kDefaultVariant)).value();
  nlohmann::ordered_json json = changed_config(config, usual.rules);
  const auto is_blank = [](const among_them::SlotConfig& slot) {
    return !slot.role && !slot.color && !slot.tasks;
  };
  if (std::ssize(config.slots) <= config.rules.min_players && std::ranges::all_of(config.slots, is_blank))
    json.erase("slots");
  const auto note = [&](const char* key, auto value, auto usual_value) {
    if (value != usual_value) json[key] = value;
  };
  note("gameInfoTicks", config.variant.game_info_ticks, usual.variant.game_info_ticks);
  note("buttonResetsKillCooldowns", config.rules.button_resets_cooldowns,
       usual.rules.button_resets_cooldowns);
  note("showPlayerLabels", config.variant.shows_names, usual.variant.shows_names);
  note("speed", config.variant.ticks_per_frame, usual.variant.ticks_per_frame);
  return json.dump();
}

ScoreLimits limits_of(const std::string& json) {
  const Result<Config> config = load_config(json.starts_with('{') ? json : "{}");
  const int ticks = config ? config->rules.max_ticks : 0;
  return {.points = {kCrewWinScore, kImposterWinScore}, .ticks = ticks > 0 ? ticks : HUGE_VAL};
}

Result<std::string> map_in_replay(std::string_view bytes, const std::string& name) {
  return among_them::map_in_replay(kReplayDialect, bytes, name);
}

Result<ReplayReader> replay_reader_on(const std::string& path, const Notify& warn) {
  const Result<Ship> ship = import_ship(path, warn);
  if (!ship) return error_of(ship);
  Result<Map> map = bake_layers(ship->map);
  if (!map) return bad_input("{}: {}", path, map.error().message);
  return replay_reader(definition(), kReplayDialect,
                       make_parts(*ship, std::make_shared<const Map>(*std::move(map))), changes_from_default);
}

}  // namespace

Result<Scenario> load_scenario(const std::string& config_source, const std::string& map_source,
                               const Notify& warn) {
  const Result<Config> config = load_config(config_source);
  if (!config) return error_of(config);
  const std::string path = map_source.empty() ? among_them::configured_map(config->map_path) : map_source;
  if (std::error_code ignored; path != map_source && !std::filesystem::exists(path, ignored)) {
    return bad_input("--config: there is no map {}; give --map, or leave mapPath out for our own ship",
                     printable(path));
  }
  const Result<Ship> ship = path.empty() ? builtin_ship() : import_ship(path, warn);
  if (!ship) return error_of(ship);
  if (const Result<void> fits = check_config(*config, static_cast<int>(ship->map.stations.size())); !fits)
    return error_of(fits);
  // Waypoints serve only to check a map, since the bots bake their own from the stream.
  Result<Map> map = path.empty() ? bake_layers(ship->map) : bake(ship->map);
  if (!map) return bad_input("{}: {}", path, map.error().message);
  for (const std::string& fault : map_warnings(*map)) warn(fault);

  Scenario scenario = scenario_of(make_parts(*ship, std::make_shared<const Map>(*std::move(map))), *config);
  scenario.game = &definition();
  scenario.config = changes_from_default(*config);
  return scenario;
}

ResultsFormat results_format() {
  ResultsFormat format = among_them::definition().results;
  format.default_config = kDefaultVariant;
  format.limits = limits_of;
  format.own_key = "disconnect_timeout";
  return format;
}

const ReplayFormat& replay_format() {
  static constexpr ReplayFormat kFormat{kReplayDialect.magic, map_in_replay, replay_reader_on};
  return kFormat;
}

}  // namespace crewpilot::crewrift
