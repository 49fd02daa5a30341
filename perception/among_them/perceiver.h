// Turns frames into observations.
#pragma once

#include "maps/overlay.h"
#include "perception/among_them/localizer.h"
#include "perception/among_them/observation.h"
#include "perception/among_them/task_tracker.h"

namespace crewpilot::among_them {

class StrayStations;
class Mapper;

// It reads one viewer's frames in order, and forgets everything at a new game.
class Perceiver {
 public:
  explicit Perceiver(SharedMap map);
  ~Perceiver();
  Perceiver(Perceiver&&) noexcept;

  // Starts charting the ship, for a map with no ground. Positions and stations are then those of the chart.
  void begin_survey();
  // Null until charting has started.
  [[nodiscard]] const Mapper* mapper() const { return mapper_.get(); }
  // After see(): a move that the viewer tried in vain on that frame. Only a chart takes note of it.
  void bumped(Bump bump);

  // `expected` is where the viewer's own buttons should have brought them, if those are known. It is used
  // only where several positions look the same. The result lasts until the next call.
  const Observation& see(const Frame& frame, std::optional<WorldPos> expected = {});
  [[nodiscard]] const Observation& observation() const { return seen_; }

 private:
  void forget_game();
  void note_vote(VoteView vote);
  bool read_play(std::optional<WorldPos> expected);
  bool read_mapped(const Hud& hud, std::optional<WorldPos> expected);
  bool read_unmapped(const Hud& hud, std::optional<WorldPos> expected);
  [[nodiscard]] bool seems_play() const;
  void read_pieces(const Scene& scene);
  template <class IsWhite>
  void read_overlays(const Scene& scene, IsWhite is_white_ground);
  bool read_other_screen(const Frame& frame);

  SharedMap map_;
  HudReader hud_reader_;
  std::array<Stencil, 2> ghosts_;  // Facing each way.
  Localizer localizer_;
  TaskTracker tasks_;
  std::unique_ptr<StrayStations> strays_;
  std::unique_ptr<Mapper> mapper_;
  Picture picture_;
  Frame last_menu_{};  // The frame that the observation is of, unless that is a play frame.
  Observation seen_;
  std::array<int, kColorCount> frames_in_the_middle_{};  // By colour, to tell which one is the viewer's.
  bool self_is_settled_ = false;
};

}  // namespace crewpilot::among_them
