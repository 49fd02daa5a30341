// How far a long job has got, on stderr: a bar on a terminal, and otherwise a line now and then.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace crewpilot::cli {

// Any thread may call it.
class ProgressBar {
 public:
  // With `may_stop_early`, the total and the time left are only bounds.
  ProgressBar(std::int64_t games, bool may_stop_early);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void played();
  void found();  // In the results file.
  void passed_over();
  void draw();
  // A warning that does not spoil the bar.
  void interject(const std::string& warning);

 private:
  using Clock = std::chrono::steady_clock;
  [[nodiscard]] std::string counts() const;
  [[nodiscard]] std::string pace() const;
  void erase() const;

  std::mutex mutex_;
  std::int64_t total_, played_ = 0, found_ = 0;
  bool may_stop_early_, on_terminal_;
  Clock::time_point began_ = Clock::now(), last_drawn_ = began_;
};

}  // namespace crewpilot::cli
