#include "arena/crewrift/config.h"

#include <chrono>

#include "arena/config_source.h"
#include "game/crewrift/vocabulary.h"

namespace crewpilot::crewrift {
namespace {

using among_them::Role;

constexpr among_them::Variant kServerDefaults{.roster = &kRoster,
                                              .slot_colors = kSlotColors,
                                              .game_info_ticks = 72,
                                              .meeting_call_ticks = kMeetingCallTicks,
                                              .vote_closing_ticks = kVoteClosingTicks,
                                              .connect_timeout_ticks = 2880,
                                              .disconnect_timeout_ticks = kSeatKeptTicks,
                                              .heeds_ready = true,
                                              .buffers_buttons = true,
                                              .opposite_presses_cancel = true,
                                              .seats_on_arrival = true,
                                              .waits_for_roster = true,
                                              .leavers_keep_wins = true,
                                              .spectators_see_menus = true,
                                              .shows_last_game_over = true,
                                              .shows_names = true};

struct NamedVariant {
  std::string_view name;
  int tasks, kill_cooldown, vote_timer, max_ticks;
  int drill_seed = 0;  // A drill has one imposter and no waits.
  bool fixes_roles = false;
  int button_calls = 1;
};
constexpr NamedVariant kVariants[] = {
    {"crewrift-classic", 8, 800, 7200, 10000},
    {kDefaultVariant, 8, 500, 1200, 10000},
    {"crewrift-prime-hunt-isolated", 4, 200, 600, 2000, 2001, true, 0},
    {"crewrift-prime-vote-basic", 2, 300, 600, 3000, 1001, true},
    {"crewrift-prime-task-pressure", 12, 500, 600, 4000, 3001},
};

const NamedVariant* variant_named(std::string_view name) {
  const auto* found = std::ranges::find(kVariants, name, &NamedVariant::name);
  return found != std::end(kVariants) ? found : nullptr;
}

std::string variant_names() {
  std::string names;
  for (const NamedVariant& variant : kVariants)
    names += fmt::format("{}{}", names.empty() ? "" : ", ", variant.name);
  return names;
}

Config config_of(const NamedVariant& variant) {
  Config config{.rules = kDefaultRules, .max_games = 1, .closed_roster = true, .variant = kServerDefaults};
  among_them::Rules& rules = config.rules;
  rules.tasks_per_player = variant.tasks;
  rules.kill_cooldown_ticks = variant.kill_cooldown;
  rules.vote_timer_ticks = variant.vote_timer;
  rules.max_ticks = variant.max_ticks;
  rules.button_calls = variant.button_calls;
  config.slots.resize(rules.min_players);
  if (variant.drill_seed == 0) return config;
  config.seed = variant.drill_seed;
  rules.imposter_count = 1;
  rules.auto_imposter_count = false;
  rules.start_wait_ticks = rules.role_reveal_ticks = 0;
  rules.game_over_ticks = 72;
  if (!variant.fixes_roles) return config;
  for (among_them::SlotConfig& slot : config.slots) slot.role = Role::kCrew;
  config.slots.front().role = Role::kImposter;
  return config;
}

void read_own_fields(arena::ConfigRoot& root, Config& config) {
  among_them::Variant& variant = config.variant;
  among_them::read_number(root, "gameInfoTicks", variant.game_info_ticks, 0);
  among_them::read_number(root, "connectTimeoutTicks", variant.connect_timeout_ticks, 0);
  among_them::read_number(root, "disconnectTimeoutTicks", variant.disconnect_timeout_ticks, 0);
  if (const auto field = root.find("buttonResetsKillCooldowns"))
    config.rules.button_resets_cooldowns = field->boolean();
  if (const auto field = root.find("fastMode")) variant.heeds_ready = field->boolean();
  if (const auto field = root.find("showPlayerLabels")) variant.shows_names = field->boolean();
  if (const auto field = root.find("speed")) {
    if (std::ranges::count(std::array{1, 2, 3, 4, 8, 16}, field->wide_integer()) == 0)
      field->refuse("1, 2, 3, 4, 8 or 16");
    variant.ticks_per_frame = static_cast<int>(field->wide_integer());
  }
  const auto seed = root.find("seed");
  if (!seed || seed->wide_integer() >= 0) return;
  if (seed->wide_integer() != -1) seed->refuse("0 or more, or -1 for the clock");
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  config.seed = std::chrono::duration_cast<std::chrono::milliseconds>(now).count() % INT32_MAX;
}

Config read_variant_config(arena::ConfigRoot root) {
  const auto name = root.find("variant");
  const NamedVariant* variant = variant_named(name ? name->text() : kDefaultVariant);
  if (variant == nullptr) name->refuse("one of " + variant_names());
  Config config = config_of(*variant);
  // A config with seats of its own does not get the variant's eight. Those need no tokens, though their
  // roster is closed, so the roster is opened while its fields are checked.
  const bool has_own_seats = root.find("minPlayers") || root.find("slots") || root.find("closedRoster");
  if (has_own_seats) config.slots.clear();
  config.closed_roster = false;
  among_them::read_shared_fields(root, config);
  config.closed_roster = config.closed_roster || !has_own_seats;
  read_own_fields(root, config);
  config.unknown_keys = root.unknown_keys();
  return config;
}

}  // namespace

Result<Config> load_config(const std::string& source) {
  if (const NamedVariant* variant = variant_named(source)) return config_of(*variant);
  std::error_code ignored;
  const bool is_bare_word = source.find_first_of("{[/.") == std::string::npos;
  if (is_bare_word && !std::filesystem::exists(source, ignored)) {
    return bad_input("--config: \"{}\" is neither a file nor a variant; the variants are {}",
                     printable(source), variant_names());
  }
  return arena::read_config_from(source, read_variant_config);
}

Config read_replay_config(std::string_view json) {
  const JsonField object = JsonField::parse(json);
  Config config = read_variant_config(arena::ConfigRoot(object, arena::ConfigRoot::Author::kServer));
  config.seed = object["seed"].unsigned_integer();
  // A server that does not write one of these is older than the setting.
  if (!object.find("gameInfoTicks")) config.variant.game_info_ticks = 0;
  if (!object.find("buttonResetsKillCooldowns")) config.rules.button_resets_cooldowns = true;
  // Only later servers write this one.
  if (const auto seating = object.find("closedRosterSeatAllocation")) {
    if (seating->text() != "configured_slots") seating->refuse(R"("configured_slots")");
    config.variant.records_drops = true;
    config.variant.keeps_seats = config.closed_roster;
  }
  return config;
}

}  // namespace crewpilot::crewrift
