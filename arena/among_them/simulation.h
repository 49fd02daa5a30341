// Among Them, or a variant, with a player in every seat and no network.
#pragma once

#include "arena/among_them/chronicler.h"
#include "arena/among_them/truth_log.h"
#include "game/simulation.h"

namespace crewpilot::among_them {

// It has `minPlayers` seats, or one for each configured slot if that is more. After a game, the same seats
// play the next.
class GameSimulation final : public Simulation {
 public:
  // The config must have passed check_config().
  GameSimulation(Parts parts, const Config& config);
  GameSimulation(const SharedMap& map, const Config& config) : GameSimulation(pixel_parts(map), config) {}

  [[nodiscard]] std::vector<Side> teams() const override;
  void step(std::span<const SeatAction> actions) override;
  Message view(int seat) override;
  Message brief_view(int seat) override;
  [[nodiscard]] const Truth& truth() const override { return truth_; }
  [[nodiscard]] std::optional<GameResult> result() const override;
  [[nodiscard]] const Account* account() const override { return &chronicler_.account(); }
  void describe(int seat, record::Entry& entry) override {
    seats_[seat].log.describe(game_, parts_.map->source, entry);
  }

  [[nodiscard]] Game& game() { return game_; }

 private:
  struct SeatState {
    std::unique_ptr<Feed> feed;
    TruthLog log;
  };

  Parts parts_;
  Game game_;
  std::vector<SeatState> seats_;
  Truth truth_;
  Chronicler chronicler_{parts_};
};

}  // namespace crewpilot::among_them
