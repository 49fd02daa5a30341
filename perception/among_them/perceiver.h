// Frame to observation.
#pragma once

#include "perception/among_them/localizer.h"
#include "perception/among_them/observation.h"
#include "perception/among_them/task_tracker.h"

namespace crewpilot::among_them {

// It reads one viewer's frames in order, and forgets everything at a new game.
class Perceiver {
 public:
  explicit Perceiver(SharedMap map);

  // `expected` is where the viewer's own buttons should have brought them, if those are known. It is used
  // only where several positions look the same. The result lasts until the next call.
  const Observation& see(const Frame& frame, std::optional<WorldPos> expected = {});
  [[nodiscard]] const Observation& observation() const { return seen_; }

 private:
  void forget_game();
  void note_vote(VoteView vote);
  bool read_play(std::optional<WorldPos> expected);
  void read_pieces();
  void read_overlays(WorldPos position);
  bool read_other_screen(const Frame& frame);

  SharedMap map_;
  HudReader hud_reader_;
  std::array<Stencil, 2> ghosts_;  // Facing each way.
  Localizer localizer_;
  TaskTracker tasks_;
  Picture picture_;
  Frame last_menu_{};  // The frame that the observation is of, unless that is a play frame.
  Observation seen_;
  std::array<int, kColorCount> frames_in_the_middle_{};  // By colour, to tell which one is the viewer's.
  bool self_is_settled_ = false;
};

}  // namespace crewpilot::among_them
