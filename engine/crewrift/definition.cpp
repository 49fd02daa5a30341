#include "engine/crewrift/definition.h"

#include "bot/among_them/observer.h"
#include "bot/among_them/policy_bot.h"
#include "bot/among_them/settings_fields.h"
#include "engine/crewrift/scenario.h"
#include "game/crewrift/vocabulary.h"
#include "game/sprite_v1/protocol.h"
#include "nav/baking/bake.h"
#include "perception/crewrift/perceiver.h"
#include "review/crewrift/presentation.h"
#include "selfplay/among_them/evidence_fitter.h"

namespace crewpilot::crewrift {
namespace {

// Among Them's settings, with this game's rules as the ones to assume.
struct BotSettings : among_them::BotSettings {
  BotSettings() { assumed = kDefaultRules; }
};

// All the bots of a process share one ship, whatever their policies.
std::unique_ptr<Perceiver> make_perceiver() {
  static const auto kMaps = std::make_shared<MapStore>(bake);
  return std::make_unique<Perceiver>(kMaps);
}

LoadedPolicy read_policy(std::string_view json) {
  auto policy = configure_policy<BotSettings>(json, among_them::policies());
  check_settings(policy.settings);
  policy.loaded.make_bot = [make = policy.make, settings = policy.settings](const MapList&,
                                                                            std::uint64_t seed) {
    return std::make_unique<among_them::PolicyBot>(make_perceiver(), make, seed, settings);
  };
  return policy.loaded;
}

std::unique_ptr<Bot> make_observer(const MapList& /*maps*/) {
  return among_them::make_observer(make_perceiver());
}

}  // namespace

const GameDefinition& definition() {
  static const GameDefinition kGame = {
      .name = "crewrift",
      .title = "Crewrift",
      .teams = {"crew", "imposters"},
      .roles = {"crew", "imposter"},
      .max_players = among_them::kMaxPlayers,
      .protocol = &sprite_v1::kProtocol,
      .recognises = recognise,
      .seat_kept_ticks = kSeatKeptTicks,
      .has_maps = true,
      .policy_names = policy_names(among_them::policies()),
      .read_policy = read_policy,
      .make_observer = make_observer,
      .load_scenario = load_scenario,
      .results = results_format(),
      .presentation = &presentation(),
      .replays = &replay_format(),
      .make_fitter = among_them::make_evidence_fitter,
  };
  return kGame;
}

}  // namespace crewpilot::crewrift
