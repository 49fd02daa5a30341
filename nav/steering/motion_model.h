// Estimates the mover's velocity and sub-pixel carry, which no frame shows, and predicts past the input
// delay.
#pragma once

#include "nav/ground/terrain.h"
#include "nav/steering/calibration.h"

namespace crewpilot {

// What one frame says about the mover.
struct MoverState {
  std::optional<WorldPos> position;
  bool exact = true;    // False if the position rests on this model's own prediction.
  bool flying = false;  // A ghost.
  bool parked = false;  // The game is not letting it move, and will start it from rest.
};

class MotionModel {
 public:
  // Once for every frame. Returns whether the mover jumped, as through a vent.
  bool observe(const Terrain& terrain, const MoverState& mover);
  // The direction that was sent in answer to the newest frame. It stays held until the next call.
  void press(Offset direction) { calibration_.newest().held = direction; }

  [[nodiscard]] bool located() const { return located_; }
  [[nodiscard]] bool flying() const { return flying_; }
  [[nodiscard]] const Motion& now() const { return now_; }
  // Where the next frame should show the mover.
  [[nodiscard]] std::optional<WorldPos> expected(const Terrain& terrain) const;
  // The state that a button pressed now will find, after those that are still on their way.
  [[nodiscard]] Motion upcoming(const Terrain& terrain) const;
  // Where `motion` comes to rest with nothing held.
  [[nodiscard]] WorldPos coasted(const Terrain& terrain, Motion motion) const;

  // The direction in which something that is not on the map has stopped it for this long, if any.
  [[nodiscard]] Offset held_back(int ticks) const;
  void forget_failed_moves() { failed_moves_ = {}; }

  [[nodiscard]] int delay() const { return calibration_.delay(); }
  // delay(), or two seconds until the mover has moved and the delay can be measured.
  [[nodiscard]] int delay_at_most() const { return has_moved_ ? delay() : 48; }
  // How far one press's delay may be from the next one's. Presses that arrive together replace each other, so
  // the server is sure to see only a press, or a release, that lasts longer than this.
  [[nodiscard]] int jitter() const { return has_moved_ && is_steady() ? 1 : std::clamp(delay(), 6, 12); }
  // Any press takes effect within this many ticks.
  [[nodiscard]] int longest_delay() const { return delay_at_most() + jitter(); }
  // Whether it has lately predicted every move, as it does unless the delay varies.
  [[nodiscard]] bool is_steady() const { return doubt_ == 0; }
  // Whether each press acts in the very next frame, so that none is ever on its way.
  [[nodiscard]] bool is_instant() const { return is_steady() && delay() == 0; }
  [[nodiscard]] const Physics& physics() const { return calibration_.physics(); }

 private:
  void step(const Terrain& terrain, Motion& motion, Offset direction) const;

  Calibration calibration_;
  Motion now_;
  bool located_ = false;
  bool flying_ = false;
  bool was_in_the_open_ = false;
  bool has_moved_ = false;
  Offset last_move_;
  Offset failed_moves_;  // On each axis, the ticks in a row on which it should have moved and did not.
  int refit_wait_ = 0;
  int doubt_ = 0;  // How many more turns must go as predicted before it is steady.
};

}  // namespace crewpilot
