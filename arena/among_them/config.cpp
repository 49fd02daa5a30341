#include "arena/among_them/config.h"

#include <set>

#include "game/files.h"
#include "maps/bad_data.h"
#include "maps/json_field.h"

namespace crewpilot::among_them {
namespace {

constexpr int kMaxTicks = 10'000'000;  // Gauges multiply a timer by their width.
constexpr int kMaxSpeed = 30'000;      // Friction multiplies two of these.
constexpr std::size_t kMaxConfigBytes = std::size_t{16} << 20;

void read_rules(const JsonField& root, Config& config) {
  Rules& rules = config.rules;
  const struct {
    const char* key;
    int* value;
    int least, most;
  } numbers[] = {
      {"motionScale", &rules.physics.scale, 1, kMaxSpeed},
      {"accel", &rules.physics.accel, 0, kMaxSpeed},
      {"maxSpeed", &rules.physics.max_speed, 0, kMaxSpeed},
      {"frictionNum", &rules.physics.friction_num, 0, kMaxSpeed},
      {"frictionDen", &rules.physics.friction_den, 1, kMaxSpeed},
      {"stopThreshold", &rules.physics.stop_threshold, 0, kMaxSpeed},
      {"minPlayers", &rules.min_players, 1, kMaxPlayers},
      {"imposterCount", &rules.imposter_count, 0, kMaxPlayers},
      {"tasksPerPlayer", &rules.tasks_per_player, 0, 1000},
      {"taskCompleteTicks", &rules.task_complete_ticks, 1, kMaxTicks},
      {"killCooldownTicks", &rules.kill_cooldown_ticks, 0, kMaxTicks},
      {"killRange", &rules.kill_range, 0, 10'000},
      {"reportRange", &rules.report_range, 0, 10'000},
      {"ventRange", &rules.vent_range, 0, 10'000},
      {"buttonCalls", &rules.button_calls, 0, kMaxTicks},
      {"startWaitTicks", &rules.start_wait_ticks, 0, kMaxTicks},
      {"roleRevealTicks", &rules.role_reveal_ticks, 0, kMaxTicks},
      {"voteTimerTicks", &rules.vote_timer_ticks, 1, kMaxTicks},
      {"voteResultTicks", &rules.vote_result_ticks, 0, kMaxTicks},
      {"messageCooldownTicks", &rules.message_cooldown_ticks, 0, kMaxTicks},
      {"gameOverTicks", &rules.game_over_ticks, 0, kMaxTicks},
      {"maxTicks", &rules.max_ticks, 0, kMaxTicks},
      {"maxGames", &config.max_games, 0, kMaxTicks},
  };
  for (const auto& number : numbers) {
    if (const auto field = root.find(number.key)) *number.value = field->integer(number.least, number.most);
  }
  if (rules.physics.friction_num > rules.physics.friction_den)
    throw BadData("frictionNum is above frictionDen");

  rules.auto_imposter_count = !root.find("imposterCount");
  const std::pair<const char*, bool*> switches[] = {{"autoImposterCount", &rules.auto_imposter_count},
                                                    {"showTaskArrows", &rules.show_task_arrows},
                                                    {"closedRoster", &config.closed_roster}};
  for (const auto& [key, value] : switches) {
    if (const auto field = root.find(key)) *value = field->boolean();
  }
}

void read_slot(const JsonField& entry, SlotConfig& slot) {
  if (const auto role = entry.find("role")) {
    if (role->text() != "crew" && role->text() != "imposter") role->refuse(R"("crew" or "imposter")");
    slot.role = role->text() == "crew" ? Role::kCrew : Role::kImposter;
  }
  if (const auto color = entry.find("color")) {
    slot.color = color_named(color->text());
    if (!slot.color) color->refuse(R"(a player colour, such as "red" or "light blue")");
  }
  if (const auto tasks = entry.find("tasks")) {
    slot.tasks.emplace();
    for (const JsonField& task : tasks->items(1000)) slot.tasks->push_back(task.integer(0, 999));
  }
}

Config read_config(const JsonField& root) {
  Config config;
  read_rules(root, config);
  if (const auto seed = root.find("seed")) config.seed = static_cast<std::uint64_t>(seed->wide_integer());
  if (const auto path = root.find("mapPath")) config.map_path = path->text();

  const auto by_slot = [&](const std::string& key, auto&& read) {
    const std::vector<JsonField> entries = root.items_of(key, kMaxPlayers);
    config.slots.resize(std::max(config.slots.size(), entries.size()));
    for (std::size_t slot = 0; slot < entries.size(); ++slot) read(entries[slot], config.slots[slot]);
  };
  by_slot("slots", read_slot);
  by_slot("tokens", [](const JsonField& entry, SlotConfig& slot) { slot.token = entry.text(); });
  by_slot("players", [](const JsonField& entry, SlotConfig& slot) { slot.name = entry["name"].text(); });
  return config;
}

}  // namespace

Result<Config> load_config(const std::string& source) {
  const std::size_t first = source.find_first_not_of(" \t\r\n");
  const bool is_inline = first != std::string::npos && (source[first] == '{' || source[first] == '[');
  const Result<std::string> text = is_inline ? source : read_file(source, kMaxConfigBytes);
  if (!text) return error_of(text);
  return parsing(is_inline ? "--config" : source, "correct the config",
                 [&] { return read_config(JsonField::parse(*text)); });
}

Result<void> check_config(const Config& config, int stations) {
  for (std::size_t slot = 0; slot < config.slots.size(); ++slot) {
    std::set<int> dealt;
    for (const int station : config.slots[slot].tasks.value_or(std::vector<int>{})) {
      if (station >= stations || !dealt.insert(station).second) {
        return bad_input(
            "--config: slots[{}].tasks cannot hold station {}; list different stations from 0 to {}", slot,
            station, stations - 1);
      }
    }
  }
  return {};
}

}  // namespace crewpilot::among_them
