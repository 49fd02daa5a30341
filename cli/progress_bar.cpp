#include "cli/progress_bar.h"

#include <sys/ioctl.h>
#include <unistd.h>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <mutex>

#include "cli/console.h"
#include "net/event_loop.h"
#include "selfplay/batch.h"

namespace crewpilot::cli {
namespace {

using namespace std::chrono_literals;

constexpr int kWidestBar = 30;
constexpr std::chrono::milliseconds kPollInterval{20};

bool stderr_is_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

// Any thread may call it.
class ProgressBar {
 public:
  // With `may_stop_early`, the total and the time left are only bounds.
  ProgressBar(std::int64_t games, bool may_stop_early) : total_(games), may_stop_early_(may_stop_early) {}

  ~ProgressBar() {
    erase();
    if (played_ + found_ == 0) return;
    progress(fmt::format("played {} game{} in {:.1f} s{}", played_, played_ == 1 ? "" : "s", seconds_spent(),
                         found_ > 0 ? fmt::format(", and took {} from the results file", found_) : ""));
  }

  void count(selfplay::Batch::How how) {
    const std::lock_guard lock(mutex_);
    if (how == selfplay::Batch::How::kPlayed) ++played_;
    if (how == selfplay::Batch::How::kFound) ++found_;
    if (how == selfplay::Batch::How::kPassedOver) --total_;
  }

  void draw() {
    const std::lock_guard lock(mutex_);
    const Clock::time_point now = Clock::now();
    // Lines come ever more seldom, so that a night's run fills no log.
    const Clock::duration wait =
        on_terminal_ ? 100ms : std::clamp<Clock::duration>((now - began_) / 4, 5s, 10min);
    if (now - last_drawn_ < wait || total_ == 0) return;
    last_drawn_ = now;
    const std::string text = fmt::format("{} of {}{} games{}", played_ + found_,
                                         may_stop_early_ ? "at most " : "", total_, pace());
    if (!on_terminal_) return progress(text);
    const int columns = terminal_columns() - 1;
    const int width = std::clamp(columns - static_cast<int>(text.size()) - 3, 1, kWidestBar);
    const std::string bar =
        fmt::format("[{:-<{}}] {}", std::string(width * (played_ + found_) / total_, '#'), width, text);
    std::fputs(("\r" + bar.substr(0, columns) + "\x1b[K").c_str(), stderr);
  }

  // A warning that does not spoil the bar.
  void interject(const std::string& warning) {
    const std::lock_guard lock(mutex_);
    erase();
    warn(warning);
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] double seconds_spent() const {
    return std::chrono::duration<double>(Clock::now() - began_).count();
  }

  [[nodiscard]] std::string pace() const {
    if (played_ == 0) return "";
    const double rate = static_cast<double>(played_) / seconds_spent();
    return fmt::format(", {:.1f} a minute, {} left", 60 * rate,
                       clock_text(static_cast<double>(total_ - played_ - found_) / rate));
  }

  void erase() const {
    if (on_terminal_) std::fputs("\r\x1b[K", stderr);
  }

  std::mutex mutex_;
  std::int64_t total_, played_ = 0, found_ = 0;
  bool may_stop_early_, on_terminal_ = stderr_is_terminal();
  Clock::time_point began_ = Clock::now(), last_drawn_ = began_;
};

}  // namespace

// The games run on other threads, and this one draws the bar and hears signals.
Result<void> watch_with_bar(selfplay::Batch& batch, const engine::Job& play) {
  ProgressBar bar(batch.games, batch.may_stop_early);
  const auto stopped = std::make_shared<std::atomic<bool>>();
  batch.hooks.abandoned = [stopped] { return stopped->load(); };
  batch.warn = [&](const std::string& line) { bar.interject(printable(line, 1000)); };
  batch.on_progress = [&](selfplay::Batch::How how) { bar.count(how); };

  net::EventLoop loop;
  net::StopSignals signals(loop, [&] { *stopped = true; });
  net::Timer timer(loop);
  auto playing = std::async(std::launch::async, play);
  const std::function<void()> poll = [&] {
    if (playing.wait_for(kPollInterval) == std::future_status::ready) return signals.cancel();
    bar.draw();
    timer.after({}, poll);
  };
  timer.after({}, poll);
  loop.run();
  return playing.get();
}

}  // namespace crewpilot::cli
