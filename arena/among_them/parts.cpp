#include "arena/among_them/parts.h"

#include "arena/among_them/lobby.h"
#include "arena/among_them/renderer.h"
#include "arena/among_them/simulation.h"

namespace crewpilot::among_them {
namespace {

class PixelFeed final : public Feed {
 public:
  explicit PixelFeed(SharedMap map) : map_(std::move(map)) {}

  Message next(const Config& config, const State& state, const Player* viewer) override {
    render(*map_, config.rules, state, viewer, picture_, &shadow_);
    pack(picture_, frame_);
    return frame_;
  }

 private:
  SharedMap map_;
  ShadowMemo shadow_;
  Picture picture_;
  Frame frame_{};
};

}  // namespace

GameResult Parts::result_of(const Game& game) const {
  const Tally& tally = game.tally();
  return {game.config().seed,
          game.state().outcome.value_or(Outcome::kDraw),
          game.state().clock,
          results(game.scores()),
          {tally.kills, tally.reports, tally.button_calls, tally.vents, tally.ejections,
           tally.imposters_ejected}};
}

Parts pixel_parts(const SharedMap& map) {
  const auto stations = static_cast<int>(map->source.stations.size());
  return {.map = map,
          .make_dealer = [stations](std::uint64_t seed) { return shuffling_dealer(seed, stations); },
          .make_feed = [map] { return std::make_unique<PixelFeed>(map); }};
}

Scenario scenario_of(const Parts& parts, const Config& config) {
  return {
      .map = parts.map,
      .seed = config.seed,
      .unknown_keys = config.unknown_keys,
      .make_simulation =
          [=](std::uint64_t seed) {
            Config seeded = config;
            seeded.seed = seed;
            return std::make_unique<GameSimulation>(parts, seeded);
          },
      .make_lobby =
          [=](LobbyEvents events) { return std::make_unique<GameLobby>(parts, config, std::move(events)); }};
}

}  // namespace crewpilot::among_them
