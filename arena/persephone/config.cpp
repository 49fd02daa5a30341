#include "arena/persephone/config.h"

#include <charconv>
#include <cmath>

#include "arena/config_source.h"

namespace crewpilot::persephone {
namespace {

using arena::ConfigRoot;
using arena::folded;

constexpr std::size_t kMaxEntries = 100'000;
// Larger values are accepted, as in the real game, but clamped to these, which play the same.
constexpr double kMaxSeconds = 1'000'000;
constexpr int kMaxTicks = 100'000'000;
constexpr int kMaxObstacles = 10'000;  // Enough to fill any room.

// By Role.
constexpr std::array<std::string_view, kRoleCount> kRoleKeys = {
    "Hades", "Cerberus",    "Persephone",     "Demeter",          "Shades",       "Nymphs",
    "Spy",   "EchoOfHades", "EchoOfCerberus", "EchoOfPersephone", "EchoOfDemeter"};
constexpr std::array<std::string_view, 2> kTeamKeys = {"TeamA", "TeamB"};

double read_number(const JsonField& field) {
  const std::string text = field.json_text();
  double number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc())
    field.refuse("a number");
  return number;
}

// Reads a whole number of at least `least`, and clamps it to `most`.
int read_count(const JsonField& field, int least, int most) {
  const double number = read_number(field);
  if (number < least || number != std::floor(number))
    field.refuse(fmt::format("a whole number, {} or more", least));
  return static_cast<int>(std::min<double>(number, most));
}

std::uint64_t read_seed(const JsonField& field) {
  const std::string text = field.json_text();
  const char* end = text.data() + text.size();
  std::int64_t seed = 0;
  if (std::from_chars(text.data(), end, seed) == std::from_chars_result{end, {}})
    return static_cast<std::uint64_t>(seed);
  const double number = read_number(field);
  if (number != std::floor(number)) field.refuse("a whole number");
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::fmod(number, 0x1p63)));
}

Role read_role(const JsonField& field) {
  using enum Role;
  // The game's own numbering.
  constexpr std::array kRolesByNumber = {
      kHades, kPersephone,  kCerberus,         kDemeter,        kShade,        kNymph,
      kSpy,   kEchoOfHades, kEchoOfPersephone, kEchoOfCerberus, kEchoOfDemeter};
  if (!field.is_text()) return kRolesByNumber[field.integer(0, kRoleCount - 1)];
  const std::string name = folded(field.text());
  for (int index = 0; index < kRoleCount; ++index) {
    const auto role = static_cast<Role>(index);
    if (name == folded(kRoleKeys[index]) || name == folded(name_of(role))) return role;
  }
  field.refuse(fmt::format("one of {}", fmt::join(kRoleKeys, ", ")));
}

Team read_team(const JsonField& field) {
  if (!field.is_text()) return static_cast<Team>(field.integer(0, 1));
  const std::string name = folded(field.text());
  for (const Team team : {Team::kShades, Team::kNymphs}) {
    if (name == folded(kTeamKeys[static_cast<int>(team)]) || name == name_of(team)) return team;
  }
  field.refuse(R"("TeamA" (the Shades) or "TeamB" (the Nymphs))");
}

std::vector<Card> read_deck(const JsonField& list) {
  std::vector<Card> deck;
  for (const JsonField& entry : list.items(kMaxSeats)) {
    const Card card{read_role(entry["role"]), read_team(entry["team"])};
    deck.insert(deck.end(), entry["count"].integer(0, kMaxSeats), card);
  }
  if (deck.empty() || deck.size() > kMaxSeats)
    throw BadData("the counts in roles add up to {}, and a game has 1 to {} players", deck.size(), kMaxSeats);
  return deck;
}

std::vector<Round> read_rounds(const JsonField& list) {
  std::vector<Round> rounds;
  for (const JsonField& entry : list.items(kMaxEntries)) {
    const double seconds = read_number(entry["durationSecs"]);
    if (seconds <= 0) entry["durationSecs"].refuse("above 0");
    rounds.push_back({std::min(seconds, kMaxSeconds), read_count(entry["psychopomps"], 0, kMaxSeats)});
  }
  if (rounds.empty()) list.refuse("a list of at least one round");
  return rounds;
}

// Calls visit(key, ticks) for each cooldown.
template <class AnyCooldowns, class Visit>
void for_each_cooldown(AnyCooldowns& cooldowns, const Visit& visit) {
  for (int item = 0; item < kItemCount; ++item) visit(kItemTitles[item], cooldowns.items[item]);
  visit("shout", cooldowns.shout);
  visit("whisper_chat", cooldowns.whisper);
}

void read_cooldowns(const JsonField& object, Config& config) {
  ConfigRoot limits(object);
  const std::optional<JsonField> others = limits.find("_default");
  for_each_cooldown(config.cooldowns, [&](std::string_view key, int& ticks) {
    const std::optional<JsonField> own = limits.find(std::string(key).c_str());
    if (const std::optional<JsonField>& field = own ? own : others)
      ticks = static_cast<int>(std::clamp<double>(std::ceil(read_number(*field)), 0, kMaxTicks));
  });
  for (const std::string& key : limits.unknown_keys())
    config.unknown_keys.push_back("actionRateLimits." + key);
}

void read_tournament(ConfigRoot& root, Config& config) {
  const std::optional<JsonField> mode = root.find("mode");
  const std::optional<JsonField> tokens = root.find("tokens");
  if (!mode || !mode->is_text() || mode->text() != "tournament") {
    // In free play the game reads neither field.
    if (mode && mode->json_text() != R"("freeplay")") config.unknown_keys.emplace_back("mode");
    if (tokens) config.unknown_keys.emplace_back("tokens");
    return;
  }
  for (const JsonField& token : tokens ? tokens->items(kMaxSeats) : std::vector<JsonField>{}) {
    if (token.text().empty()) token.refuse("a token");
    config.tokens.push_back(token.text());
  }
  // A league's config has no tokens until the runner adds them. Without tokens, anyone may join.
  if (!config.tokens.empty() && std::ssize(config.tokens) != config.players()) {
    throw BadData("a tournament needs a token for each of its {} players, and tokens has {}",
                  config.players(), config.tokens.size());
  }
}

Config read_config(ConfigRoot root) {
  Config config;
  if (const auto field = root.find("roles")) config.deck = read_deck(*field);
  if (const auto field = root.find("rounds")) config.rounds = read_rounds(*field);
  if (const auto field = root.find("obstacleCount")) config.obstacles = read_count(*field, 0, kMaxObstacles);
  if (const auto field = root.find("actionRateLimits")) read_cooldowns(*field, config);
  if (const auto field = root.find("chatMaxCharsPerLine"))
    config.chat_line_length = read_count(*field, 1, kMaxTicks);
  if (const auto field = root.find("fastTimers")) config.fast_timers = field->boolean();
  if (const auto field = root.find("groupNamePrefixInRoomA")) config.room_a_prefix = field->text();
  if (const auto field = root.find("seed")) config.seed = read_seed(*field);
  if (const auto field = root.find("maxGames")) config.max_games = field->integer(0, kMaxTicks);
  root.pass_over("autoGrantWhisperEntry");
  read_tournament(root, config);
  for (std::string& key : root.unknown_keys()) config.unknown_keys.push_back(std::move(key));
  return config;
}

std::string deck_json(const std::vector<Card>& deck) {
  std::vector<std::string> entries;
  for (auto first = deck.begin(); first != deck.end();) {
    const auto last = std::find_if(first, deck.end(), [&](Card card) { return card != *first; });
    entries.push_back(fmt::format(R"({{"role":"{}","team":"{}","count":{}}})",
                                  kRoleKeys[static_cast<int>(first->role)],
                                  kTeamKeys[static_cast<int>(first->team)], last - first));
    first = last;
  }
  return fmt::format("[{}]", fmt::join(entries, ","));
}

std::string rounds_json(const std::vector<Round>& rounds) {
  std::vector<std::string> entries;
  entries.reserve(rounds.size());
  for (const Round round : rounds)
    entries.push_back(
        fmt::format(R"({{"durationSecs":{},"psychopomps":{}}})", round.seconds, round.psychopomps));
  return fmt::format("[{}]", fmt::join(entries, ","));
}

std::string cooldowns_json(const Cooldowns& cooldowns) {
  std::vector<std::string> entries;
  for_each_cooldown(cooldowns, [&](std::string_view key, int ticks) {
    entries.push_back(fmt::format(R"("{}":{})", key, ticks));
  });
  return fmt::format("{{{}}}", fmt::join(entries, ","));
}

}  // namespace

std::vector<Card> standard_deck(int players) {
  std::vector<Card> deck = {{Role::kHades, Team::kShades},
                            {Role::kPersephone, Team::kNymphs},
                            {Role::kCerberus, Team::kShades},
                            {Role::kDemeter, Team::kNymphs}};
  deck.resize(4 + (std::max(players, 4) - 3) / 2, {Role::kShade, Team::kShades});
  deck.resize(players, {Role::kNymph, Team::kNymphs});
  return deck;
}

Result<Config> load_config(const std::string& source) { return arena::read_config_from(source, read_config); }

std::string changed_rules_json(const Config& config) {
  const Config usual;
  std::vector<std::string> fields;
  const auto add = [&](const char* key, const auto& value) {
    fields.push_back(fmt::format(R"("{}":{})", key, value));
  };
  if (config.deck != usual.deck) add("roles", deck_json(config.deck));
  if (config.rounds != usual.rounds) add("rounds", rounds_json(config.rounds));
  if (config.obstacles && *config.obstacles != obstacles_for(config.players()))
    add("obstacleCount", *config.obstacles);
  if (config.cooldowns != usual.cooldowns) add("actionRateLimits", cooldowns_json(config.cooldowns));
  if (config.chat_line_length != usual.chat_line_length) add("chatMaxCharsPerLine", config.chat_line_length);
  if (config.fast_timers) add("fastTimers", true);
  return fmt::format("{{{}}}", fmt::join(fields, ","));
}

}  // namespace crewpilot::persephone
