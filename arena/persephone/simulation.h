// Persephone's Escape with a player in every seat and no network.
#pragma once

#include "arena/persephone/game.h"
#include "arena/persephone/renderer.h"
#include "game/account.h"
#include "game/simulation.h"

namespace crewpilot::persephone {

inline const std::vector<const char*> kEventKeys = {
    "whispers", "admissions", "color_swaps", "role_swaps", "usurps", "shades_qualified", "nymphs_qualified"};

GameResult result_of(const Game& game);

// After a game, the same seats play the next.
class GameSimulation final : public Simulation {
 public:
  explicit GameSimulation(const Config& config, const Art& art = builtin_art());

  [[nodiscard]] std::vector<Side> teams() const override;
  void step(std::span<const SeatAction> actions) override;
  Message view(int seat) override;
  // It has the two rooms side by side.
  [[nodiscard]] const Truth& truth() const override { return truth_; }
  [[nodiscard]] std::optional<GameResult> result() const override;
  [[nodiscard]] const Account* account() const override { return &account_; }
  void describe(int seat, record::Entry& entry) override;

  [[nodiscard]] Game& game() { return game_; }

 private:
  struct SeatState {
    Frame frame{};
    int whisper = 0;                         // On the last tick.
    std::array<bool, 2> logged_qualified{};  // By team.
  };

  Game game_;
  Renderer renderer_;
  std::vector<SeatState> seats_;
  Truth truth_;
  Account account_;  // Only its ending.
  Picture picture_;
};

}  // namespace crewpilot::persephone
