#include "tests/bench_live/usage.h"

#include <charconv>
#include <ctime>
#include <fstream>

#include "selfplay/outside/outside_threads.h"

namespace crewpilot::bench {
namespace {

// The process's clock, unlike a sum over its threads, keeps the time of those that have ended.
double cpu_seconds(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

// getrusage() would count the memory of the benchmark that it was forked from.
double peak_megabytes(pid_t process) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  for (std::string word; status >> word && word != "VmHWM:";) continue;
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024 / 1e6;
}

}  // namespace

Usage usage_below(pid_t keeper) {
  Usage usage;
  for (const selfplay::ThreadState& thread : selfplay::threads_below(keeper)) {
    if (thread.id != thread.process) continue;
    usage.cpu_seconds += cpu_seconds(thread.process);
    usage.peak_megabytes += peak_megabytes(thread.process);
  }
  return usage;
}

std::optional<int> number_within(std::string_view text, int least, int most) {
  int number = least - 1;
  const bool whole = std::from_chars(text.begin(), text.end(), number).ptr == text.end();
  return whole && number >= least && number <= most ? std::optional(number) : std::nullopt;
}

int exit_code(const Result<void>& result) {
  if (result) return 0;
  fmt::print(stderr, "{}\n", result.error().message);
  return result.error().kind == Error::Kind::kBadInput ? 2 : 1;
}

}  // namespace crewpilot::bench
