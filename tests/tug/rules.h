// Tug, the smallest game that every command can run. docs/adding-a-game.md goes through it.
//
// Two players pull on a rope. Each tick calls for A or B, and a player who holds that button pulls one step,
// unless their feet slip. Whoever first pulls the rope `reach` steps wins.
#pragma once

#include <array>
#include <cstdlib>

#include "base/random.h"
#include "game/simulation.h"

namespace crewpilot::tug {

inline constexpr int kSeats = 2;  // Seat 0 is the left team, and seat 1 the right.

struct Config {
  int reach = 5;
  int max_ticks = 1000;
};

// What a player is sent. Its bytes are the message.
struct View {
  static constexpr std::uint8_t kTag = 'T';

  std::uint8_t tag = kTag;
  std::uint8_t call = 0;  // The mask of the button that pulls.
  std::uint8_t over = 0;

  static bool is_one(Message message) { return message.size() == sizeof(View) && message[0] == kTag; }
  static View read(Message message) { return {message[0], message[1], message[2]}; }
  [[nodiscard]] std::array<std::uint8_t, 3> bytes() const { return {tag, call, over}; }
};

class Game final : public Simulation {
 public:
  Game(Config config, std::uint64_t seed);

  [[nodiscard]] std::vector<Side> teams() const override { return {kTeams[0], kTeams[1]}; }
  void step(std::span<const SeatAction> actions) override;
  Message view(int /*seat*/) override { return message_; }
  [[nodiscard]] const Truth& truth() const override { return truth_; }
  [[nodiscard]] std::optional<GameResult> result() const override;

 private:
  [[nodiscard]] bool over() const {
    return std::abs(rope_) >= config_.reach || truth_.clock >= config_.max_ticks;
  }

  Config config_;
  std::uint64_t seed_;
  Random random_;
  int rope_ = 0;  // Negative is towards the left team.
  int slips_ = 0;
  Buttons call_;
  std::array<std::uint8_t, 3> message_{};
  Truth truth_;
};

}  // namespace crewpilot::tug
