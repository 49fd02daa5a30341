#include "engine/persephone/definition.h"

#include "arena/persephone/lobby.h"
#include "arena/persephone/simulation.h"
#include "bot/persephone/observer.h"
#include "bot/persephone/pixel_bot.h"
#include "bot/persephone/settings_fields.h"
#include "game/bitscreen/protocol.h"
#include "review/persephone/presentation.h"

namespace crewpilot::persephone {
namespace {

LoadedPolicy read_policy(std::string_view json) {
  auto policy = configure_policy<BotSettings>(json, policies());
  policy.loaded.make_bot = [make = policy.make, settings = policy.settings](const MapList&,
                                                                            std::uint64_t seed) {
    return std::make_unique<PixelBot>(make, seed, settings);
  };
  return policy.loaded;
}

Result<Scenario> load_scenario(const std::string& config_source, const std::string& /*map*/,
                               const Notify& /*warn*/) {
  return load_config(config_source).map([](const Config& config) {
    return Scenario{
        .game = &definition(),
        .seed = config.seed,
        .config = changed_rules_json(config),
        .unknown_keys = config.unknown_keys,
        .make_simulation =
            [=](std::uint64_t seed) {
              Config seeded = config;
              seeded.seed = seed;
              return std::make_unique<GameSimulation>(seeded);
            },
        .make_lobby =
            [=](LobbyEvents events) { return std::make_unique<GameLobby>(config, std::move(events)); }};
  });
}

ResultsFormat results_format() {
  return {.events = kEventKeys,
          .event_rows = {{"events",
                          "{whispers} whispers, {admissions} admissions, {color_swaps} colour swaps, "
                          "{role_swaps} role swaps, "
                          "{usurps} usurps"},
                         {"key pairs",
                          "the Shades' exchanged roles in {shades_qualified} of the games, the "
                          "Nymphs' in {nymphs_qualified}"}},
          .marked_heat = {"whispers", "Whispers: where a player opened or entered one"}};
}

}  // namespace

const GameDefinition& definition() {
  static const GameDefinition kGame = {
      .name = "persephone",
      .title = "Persephone's Escape",
      .teams = {"shades", "nymphs"},
      .roles = {"shades", "nymphs"},
      .max_players = kMaxSeats,
      .protocol = &kBitscreen,
      .recognises =
          [](Message message) {
            return is_persephone_frame(*as_frame(message)) ? Recognition::kYes : Recognition::kMaybe;
          },
      .policy_names = policy_names(policies()),
      .read_policy = read_policy,
      .make_observer = make_observer,
      .load_scenario = load_scenario,
      .results = results_format(),
      .presentation = &presentation(),
  };
  return kGame;
}

}  // namespace crewpilot::persephone
