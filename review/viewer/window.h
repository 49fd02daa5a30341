// A window that shows a canvas and reports keys and the mouse. It is all of SDL that crewpilot uses.
#pragma once

#include <memory>
#include <thread>

#include "review/viewer/viewer.h"

namespace crewpilot::review {

// It belongs to the thread that opened it.
class Window {
 public:
  static constexpr std::string_view kUseExport =
      "`crewpilot export` makes pictures, a GIF or an HTML story without one";

  // Fails with no display, with no SDL2, and in a build without the viewer. The error ends with `instead`.
  static Result<std::unique_ptr<Window>> open(std::string_view instead = kUseExport);
  virtual ~Window() = default;

  // Waits for input, up to a timeout. Returns whether there was any, or a window event such as a resize.
  virtual bool wait(int milliseconds, std::vector<Input>& inputs) = 0;
  // From now on, keys also give the text that they type.
  virtual void take_text() = 0;
  [[nodiscard]] virtual Area bounds() const = 0;
  virtual void show(const Canvas& canvas, const std::string& title) = 0;
};

// Opens a window on a new thread, which takes no signals, and gives it to `run`. It closes when that returns.
Result<std::jthread> start_window_thread(std::string_view instead,
                                         std::function<void(Window&, const std::stop_token&)> run);

// What a window shows of a game that another thread is playing.
class LivePage {
 public:
  virtual ~LivePage() = default;
  virtual void handle(const Input& /*input*/) {}
  // Takes what is new from the other thread, and returns whether there was anything.
  virtual bool refresh() = 0;
  virtual void draw(Canvas& canvas) = 0;
  [[nodiscard]] virtual std::string title() const = 0;
};
// The event loop. Returns true when the user closes the window, or false when it is asked to stop.
bool run_page(Window& window, LivePage& page, const std::stop_token& stop);

// What has happened to the logs since the last poll.
enum class PollResult { kNone, kChanged, kStop };
// The event loop. Returns when the user closes the window, or `poll`, if there is one, says to stop.
void run_viewer(Window& window, Viewer& viewer, const std::function<PollResult()>& poll = {});

}  // namespace crewpilot::review
