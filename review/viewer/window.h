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

  // Waits that long at most for anything to happen. Returns whether something did, such as a change of size.
  virtual bool wait(int milliseconds, std::vector<Input>& inputs) = 0;
  [[nodiscard]] virtual Area bounds() const = 0;
  virtual void show(const Canvas& canvas, const std::string& title) = 0;
};

// What the window's loop asks of its owner between two pictures.
enum class News { kNone, kChanged, kStop };
// Returns when the user closes it, or `poll` says to stop.
void run_viewer(Window& window, Viewer& viewer, const std::function<News()>& poll);

}  // namespace crewpilot::review
