// What keys and the mouse do to the view. It has no window and no clock.
#pragma once

#include "review/draw/view.h"

namespace crewpilot::review {

struct Input {
  enum class Kind { kKey, kKeyUp, kText, kPress, kMove, kRelease, kWheel, kClose };
  Kind kind = Kind::kKey;
  std::string key;  // As SDL names it: "N", "Space", "Left". For kText, the letters typed.
  bool shift = false;
  CanvasPos at;
  int turns = 0;  // Of the wheel, away from the user.
};

class Viewer {
 public:
  // The logs must outlive it. If the state is live, they may grow between calls.
  Viewer(const std::vector<SeatLog>& seat_logs, const ViewState& state);

  void handle(const Input& input);
  // Lets `seconds` of real time pass. Returns whether the frame changed.
  bool advance(double seconds);
  void draw(Canvas& canvas) { controls_ = view_.draw(canvas, state_); }

  [[nodiscard]] const ViewState& state() const { return state_; }
  [[nodiscard]] bool closed() const { return closed_; }
  [[nodiscard]] std::string title() const;

 private:
  [[nodiscard]] record::Track& track() const { return *seat_logs_[state_.seat_log].track; }
  [[nodiscard]] int last_frame() const { return std::max(0, track().frames() - 1); }
  void press_key(const Input& input);
  void act(Command command, int amount);
  void drag(CanvasPos to);
  void zoom(CanvasPos about, int turns);
  void go_to(int frame);
  template <class Items>
  void jump(const Items& items, int direction);
  void select_seat(int index);
  // Nobody, for an index outside View::suspects().
  void select_suspect(int index);
  void stop_following();

  const std::vector<SeatLog>& seat_logs_;
  ViewState state_;
  View view_;
  std::vector<Control> controls_;  // As last drawn.
  std::optional<Control> held_;    // Under the mouse, while its button is down.
  CanvasPos mouse_;
  double frame_fraction_ = 0;  // Playing time that has not yet made a whole frame.
  bool at_newest_;             // It follows the newest frame of a live game.
  bool closed_ = false;
};

}  // namespace crewpilot::review
