#include "arena/among_them/config.h"

#include <algorithm>
#include <set>

#include "arena/config_source.h"

namespace crewpilot::among_them {
namespace {

using arena::ConfigRoot;
using arena::folded;

// The game sets no upper limits, and few lower ones.
void read_rules(ConfigRoot& root, Config& config) {
  constexpr std::int64_t kAny = INT64_MIN;
  Rules& rules = config.rules;
  const struct {
    const char* key;
    int* value;
    std::int64_t least;
    const char* alias = nullptr;
  } numbers[] = {
      {"motionScale", &rules.physics.scale, 1},
      {"accel", &rules.physics.accel, kAny},
      {"maxSpeed", &rules.physics.max_speed, kAny},
      {"frictionNum", &rules.physics.friction_num, kAny},
      {"frictionDen", &rules.physics.friction_den, 1},
      {"stopThreshold", &rules.physics.stop_threshold, kAny},
      {"imposterCount", &rules.imposter_count, 0},
      {"tasksPerPlayer", &rules.tasks_per_player, 0},
      {"taskCompleteTicks", &rules.task_complete_ticks, kAny},
      {"killCooldownTicks", &rules.kill_cooldown_ticks, 0},
      {"killRange", &rules.kill_range, kAny},
      {"reportRange", &rules.report_range, kAny},
      {"ventRange", &rules.vent_range, kAny},
      {"buttonCalls", &rules.button_calls, 0, "numberOfButtonCalls"},
      {"startWaitTicks", &rules.start_wait_ticks, 0, "gameStartWaitTicks"},
      {"roleRevealTicks", &rules.role_reveal_ticks, 0},
      {"voteTimerTicks", &rules.vote_timer_ticks, 1},
      {"voteResultTicks", &rules.vote_result_ticks, 0},
      {"messageCooldownTicks", &rules.message_cooldown_ticks, 0},
      {"gameOverTicks", &rules.game_over_ticks, 0},
      {"maxTicks", &rules.max_ticks, 0, "maxGameTicks"},
      {"maxGames", &config.max_games, 0},
  };
  for (const auto& number : numbers) read_number(root, number.key, *number.value, number.least, number.alias);
  if (const auto field = root.find("minPlayers")) rules.min_players = field->integer(1, kMaxPlayers);

  const auto automatic = root.find("autoImposterCount", "imposterRatio");
  rules.auto_imposter_count =
      automatic ? automatic->boolean() : rules.auto_imposter_count && !root.find("imposterCount");
  if (const auto field = root.find("showTaskArrows")) rules.show_task_arrows = field->boolean();
  if (const auto field = root.find("closedRoster")) config.closed_roster = field->boolean();
}

Role read_role(const JsonField& field) {
  const std::string name = folded(field.text());
  if (name == "crew") return Role::kCrew;
  if (name == "imposter" || name == "impostor" || name == "imp") return Role::kImposter;
  field.refuse(R"("crew" or "imposter")");
}

Color read_color(const JsonField& field, const Roster& roster) {
  constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
      {"cyan", "lightblue"}, {"grey", "gray"}, {"teal", "darkteal"}, {"navy", "darknavy"}};
  const std::string name = folded(field.text());
  for (Color color = 0; color < kColorCount; ++color) {
    const std::string proper = folded(roster.names[color]);
    const std::pair<std::string_view, std::string_view> as_alias{name, proper};
    if (name == proper || std::ranges::count(kAliases, as_alias) > 0) return color;
  }
  constexpr Color kExample = 14;
  field.refuse(fmt::format(R"(a player colour, such as "red" or "{}")", roster.names[kExample]));
}

void read_slot(const JsonField& entry, const Roster& roster, SlotConfig& slot) {
  if (entry.find("name")) throw BadData("a name goes in players[].name, not in slots[]");
  if (const auto token = entry.find("token")) slot.token = token->text();
  if (const auto role = entry.find("role")) slot.role = read_role(*role);
  if (const auto color = entry.find("color")) slot.color = read_color(*color, roster);
  if (const auto tasks = entry.find("tasks")) {
    slot.tasks.emplace();
    for (const JsonField& task : tasks->items(1000)) slot.tasks->push_back(task.integer(0, 999));
  }
}

void read_token(const JsonField& entry, SlotConfig& slot) {
  if (!slot.token.empty() && slot.token != entry.text())
    throw BadData("tokens[] and slots[].token give one slot different tokens");
  slot.token = entry.text();
}

void check_roster(const Config& config) {
  if (config.closed_roster && std::ssize(config.slots) < config.rules.min_players) {
    throw BadData("closedRoster needs a slot for each of minPlayers ({}), and there are {}",
                  config.rules.min_players, config.slots.size());
  }
  std::set<std::string> names;
  std::set<std::string> tokens;
  for (std::size_t index = 0; index < config.slots.size(); ++index) {
    const SlotConfig& slot = config.slots[index];
    if (config.closed_roster && slot.token.empty()) throw BadData("closedRoster needs tokens[{}]", index);
    if (config.closed_roster && slot.name.empty())
      throw BadData("closedRoster needs players[{}].name", index);
    if (!slot.name.empty() && !names.insert(slot.name).second)
      throw BadData("slot {} has the name of an earlier one", index);
    if (!slot.token.empty() && !tokens.insert(slot.token).second)
      throw BadData("slot {} has the token of an earlier one", index);
  }
}

void read_roster(ConfigRoot& root, Config& config) {
  if (root.find("player_names")) throw BadData("names go in players[].name, not in player_names");
  // Returns how many entries there were.
  const auto by_slot = [&](const char* key, auto&& read) {
    const auto list = root.find(key);
    const std::vector<JsonField> entries = list ? list->items(kMaxPlayers) : std::vector<JsonField>{};
    config.slots.resize(std::max(config.slots.size(), entries.size()));
    for (std::size_t slot = 0; slot < entries.size(); ++slot) read(entries[slot], config.slots[slot]);
    return entries.size();
  };
  by_slot("slots",
          [&](const JsonField& entry, SlotConfig& slot) { read_slot(entry, *config.variant.roster, slot); });
  const std::size_t tokens = by_slot("tokens", read_token);
  for (std::size_t slot = 0; config.closed_roster && slot < tokens; ++slot)
    config.slots[slot].name = fmt::format("Player{}", slot + 1);
  by_slot("players", [&](const JsonField& entry, SlotConfig& slot) {
    slot.name = entry["name"].text();
    // A server lists every slot, whether it has a name or not.
    if (slot.name.empty() && root.author() == ConfigRoot::Author::kUser) entry["name"].refuse("a name");
  });
  check_roster(config);
}

Config read_config(ConfigRoot root) {
  Config config;
  read_shared_fields(root, config);
  config.unknown_keys = root.unknown_keys();
  return config;
}

}  // namespace

void read_number(ConfigRoot& root, const char* key, int& value, std::int64_t least, const char* alias) {
  const auto field = root.find(key, alias);
  if (!field) return;
  if (field->wide_integer() < least) field->refuse(fmt::format("{} or more", least));
  value =
      static_cast<int>(std::clamp<std::int64_t>(field->wide_integer(), -kLargestSetting, kLargestSetting));
}

void read_shared_fields(ConfigRoot& root, Config& config) {
  read_rules(root, config);
  if (const auto seed = root.find("seed")) config.seed = static_cast<std::uint64_t>(seed->wide_integer());
  if (const auto path = root.find("map", "mapPath")) config.map_path = path->trimmed_text();
  read_roster(root, config);
  // These fields do not affect any player's frames of pixels.
  root.pass_over("showTaskBubbles");
  root.pass_over("showPlayerLabels");
}

Result<Config> load_config(const std::string& source) { return arena::read_config_from(source, read_config); }

Config read_replay_config(std::string_view json) {
  return read_config(ConfigRoot(JsonField::parse(json), ConfigRoot::Author::kServer));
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
