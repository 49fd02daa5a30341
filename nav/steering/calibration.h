// Measures a server's input delay and physics from what was pressed and what then happened.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "game/physics.h"

namespace crewpilot {

class Calibration {
 public:
  static constexpr int kMaxDelay = 120;

  struct Tick {
    Offset held;  // The direction sent in answer to this frame.
    // Since the frame before, on each axis, if it was seen and no wall was near.
    std::optional<int> moved_x, moved_y;
    bool at_rest = false;  // The game stopped the mover on this frame.
  };

  // Starts the next frame, with the same direction still held.
  Tick& advance();
  [[nodiscard]] Tick& newest() { return ticks_[now_ % kKept]; }
  // The direction that acts in the frame `ahead` frames after the newest.
  [[nodiscard]] Offset acting(int ahead) const { return ago(delay_ + 1 - ahead).held; }

  // Fits the recent past. Returns whether the delay or the physics changed.
  bool refit();

  // The input delay in ticks: with 0, the answer to frame N acts in frame N + 1.
  [[nodiscard]] int delay() const { return delay_; }
  [[nodiscard]] const Physics& physics() const { return physics_; }
  // In the newest frame. A wall does not change velocity, so it follows from the buttons alone.
  [[nodiscard]] Offset velocity() const { return replay(physics_, delay_).velocity; }

 private:
  static constexpr int kKept = 512;
  struct Guess {
    Physics physics;
    int delay = 0;
  };
  struct Search {
    std::int64_t next = 0;  // The tick before which it is not tried again.
    int failures = 0;

    void note(bool found, std::int64_t now, int period);
  };
  struct Replay {
    std::int64_t misfit = 0;
    std::int64_t gross_misfit = 0;  // The part that jitter cannot explain.
    Offset velocity;
  };

  [[nodiscard]] const Tick& ago(int ticks) const { return ticks_[(now_ + kKept - ticks) % kKept]; }
  [[nodiscard]] Replay replay(const Physics& physics, int delay) const;
  [[nodiscard]] std::pair<Physics, std::int64_t> fit_physics(int delay) const;
  std::optional<Guess> search_physics();

  std::array<Tick, kKept> ticks_{};
  std::int64_t now_ = 0;
  Search delay_search_, physics_search_;
  std::size_t physics_fits_ = 0;  // In this round.
  Guess best_guess_;
  int delay_ = 0;
  Physics physics_;
};

}  // namespace crewpilot
