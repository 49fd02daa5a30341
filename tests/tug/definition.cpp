#include "tests/tug/definition.h"

#include "arena/config_source.h"
#include "base/json_line.h"
#include "bot/policy_file.h"
#include "tests/tug/bot.h"
#include "tests/tug/lobby.h"

namespace crewpilot::tug {
namespace {

// A player's packet is one byte: the buttons.
void encode(const Action& action, const std::function<void(std::string)>& send) {
  send({static_cast<char>(action.buttons.mask())});
}

void decode(std::string_view bytes, const std::function<void(const Packet&)>& take) {
  if (bytes.size() == 1) take({Packet::Kind::kButtons, Buttons::from_mask(bytes[0])});
}

const Protocol kProtocol = {.message_name = "tug calls",
                            .max_message_bytes = sizeof(View),
                            .accepts = View::is_one,
                            .encode = encode,
                            .decode = decode};

constexpr std::array<NamedPolicy<Policy>, 2> kPolicies = {{
    {"default", [](Buttons call) { return call; }},
    {"idle", [](Buttons /*call*/) { return Buttons(); }},
}};

struct Settings {
  int attention = 90;
};

std::array<SettingField, 1> fields_of(Settings& settings) {
  return {{{"attention", &settings.attention, 0, 100}}};
}

LoadedPolicy read_policy(std::string_view json) {
  auto policy = configure_policy<Settings, Policy>(json, kPolicies);
  policy.loaded.make_bot = [make = policy.make, settings = policy.settings](const MapList&,
                                                                            std::uint64_t seed) {
    return std::make_unique<Player>(make, settings.attention, seed);
  };
  return policy.loaded;
}

Scenario read_scenario(arena::ConfigRoot root) {
  Config config;
  if (const auto reach = root.find("reach")) config.reach = reach->integer(1, 1000);
  Scenario scenario{.game = &definition()};
  if (config.reach != Config().reach) scenario.config = json_line({{"reach", config.reach}});
  scenario.unknown_keys = root.unknown_keys();
  scenario.make_simulation = [=](std::uint64_t seed) { return std::make_unique<Game>(config, seed); };
  scenario.make_lobby = [=, seed = scenario.seed](LobbyEvents events) {
    return std::make_unique<GameLobby>(config, seed, std::move(events));
  };
  return scenario;
}

ResultsFormat results_format() { return {.events = {"slips"}, .event_rows = {{"events", "{slips} slips"}}}; }

}  // namespace

const GameDefinition& definition() {
  static const GameDefinition kGame = {
      .name = "tug",
      .title = "Tug",
      .teams = {"left", "right"},
      .roles = {"left", "right"},
      .max_players = kSeats,
      .protocol = &kProtocol,
      .recognises = [](Message) { return Recognition::kYes; },
      .policy_names = policy_names<Policy>(kPolicies),
      .read_policy = read_policy,
      .make_observer = [](const MapList&) -> std::unique_ptr<Bot> {
        return std::make_unique<Player>(kPolicies[1].make, 0, 0);
      },
      .load_scenario = [](const std::string& config, const std::string& /*map*/,
                          const Notify& /*warn*/) { return arena::read_config_from(config, read_scenario); },
      .results = results_format(),
  };
  return kGame;
}

}  // namespace crewpilot::tug
