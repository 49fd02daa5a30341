// A window that shows a canvas and reports keys and the mouse. It is all of SDL that crewpilot uses.
#pragma once

#include <memory>

#include "review/viewer/viewer.h"

namespace crewpilot::review {

// It belongs to the thread that opened it.
class Window {
 public:
  // Fails with no display, with no SDL2, and in a build without the viewer.
  static Result<std::unique_ptr<Window>> open();
  virtual ~Window() = default;

  // Waits for input, up to a timeout. Returns whether there was any, or a window event such as a resize.
  virtual bool wait(int milliseconds, std::vector<Input>& inputs) = 0;
  [[nodiscard]] virtual Area bounds() const = 0;
  virtual void show(const Canvas& canvas, const std::string& title) = 0;
};

// What has happened to the logs since the last poll.
enum class PollResult { kNone, kChanged, kStop };
// The event loop. Returns when the user closes the window, or `poll`, if there is one, says to stop.
void run_viewer(Window& window, Viewer& viewer, const std::function<PollResult()>& poll = {});

}  // namespace crewpilot::review
