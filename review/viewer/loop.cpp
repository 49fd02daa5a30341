#include <chrono>

#include "review/viewer/window.h"

namespace crewpilot::review {

void run_viewer(Window& window, Viewer& viewer, const std::function<PollResult()>& poll) {
  using Clock = std::chrono::steady_clock;
  constexpr int kBusyWaitMs = 8, kIdleWaitMs = 100;
  // Limits the redraw rate, so that a fast game's window does not take CPU time from the bots.
  constexpr std::chrono::milliseconds kShortestGap{25};
  Canvas canvas(0, 0);
  bool stale = true;
  Clock::time_point drawn;
  for (Clock::time_point before = Clock::now(); !viewer.closed();) {
    if (stale && Clock::now() - drawn >= kShortestGap) {
      if (const Area size = window.bounds(); size != canvas.bounds()) canvas = Canvas(size.w, size.h);
      viewer.draw(canvas);
      window.show(canvas, viewer.title());
      drawn = Clock::now();
      stale = false;
    }
    std::vector<Input> inputs;
    const bool was_playing = viewer.state().playing;
    stale = window.wait(was_playing || stale ? kBusyWaitMs : kIdleWaitMs, inputs) || stale;
    const PollResult polled = poll ? poll() : PollResult::kNone;
    if (polled == PollResult::kStop) return;
    const Clock::time_point now = Clock::now();
    const bool moved =
        viewer.advance(std::chrono::duration<double>(now - std::exchange(before, now)).count());
    stale = stale || moved || polled == PollResult::kChanged || viewer.state().playing != was_playing;
    for (const Input& input : inputs) viewer.handle(input);
  }
}

}  // namespace crewpilot::review
