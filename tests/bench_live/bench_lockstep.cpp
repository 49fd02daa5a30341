// Feeds the same frames to several bots in lock-step, and compares the CPU time and memory that they take.
#include <algorithm>

#include "game/bitscreen/protocol.h"
#include "selfplay/outside/outside_bot.h"
#include "tests/bench_live/footage.h"
#include "tests/bench_live/usage.h"

namespace crewpilot::bench {
namespace {

constexpr std::string_view kUsage =
    "usage: bench_lockstep MAP SEATS TICKS COMMAND...\n"
    "Films up to TICKS ticks of an eight-player game on MAP ('' for the built-in ship), and plays the first\n"
    "SEATS players' frames to each COMMAND, which must have {url} in it.";

struct Tally {
  std::string command;
  double start_seconds = 0;  // Of CPU, to the first answer; summed over the seats.
  double play_seconds = 0;   // Of CPU, from then on.
  std::int64_t frames = 0;   // Likewise.
  double peak_megabytes = 0;

  [[nodiscard]] double microseconds_a_frame() const {
    return 1e6 * play_seconds / static_cast<double>(frames);
  }
};

Result<void> measure(const std::vector<Frame>& frames, int seat, Tally& tally) {
  selfplay::OutsideBot bot(tally.command, kBitscreen, seat, {.pace = {.answer = std::chrono::seconds(30)}});
  std::optional<Usage> start;
  for (const Frame& frame : frames) {
    bot.observe(frame);
    bot.act();
    if (const std::optional<Error>& error = bot.status().error) return tl::unexpected(*error);
    if (!bot.report().crash.empty()) return failure("'{}': {}", tally.command, bot.report().crash);
    if (bot.report().late_frames > 0) return failure("'{}': it fell out of step", tally.command);
    if (!start) start = usage_below(bot.keeper());
  }
  const Usage end = usage_below(bot.keeper());
  if (!start || end.cpu_seconds <= start->cpu_seconds)
    return failure("'{}': it must stay until its socket closes, to be measured", tally.command);
  tally.start_seconds += start->cpu_seconds;
  tally.play_seconds += end.cpu_seconds - start->cpu_seconds;
  tally.frames += std::ssize(frames) - 1;
  tally.peak_megabytes = std::max(tally.peak_megabytes, end.peak_megabytes);
  return {};
}

Result<void> run(const std::vector<std::string>& words) {
  if (words.size() < 4) return bad_input("{}", kUsage);
  const std::optional<int> seats = number_within(words[1], 1, kSeats);
  const std::optional<int> ticks = number_within(words[2], 2, 100'000);
  if (!seats || !ticks || !std::all_of(words.begin() + 3, words.end(), selfplay::is_outside_command))
    return bad_input("{}", kUsage);
  const Result<Footage> footage = film_game(words[0], *ticks);
  if (!footage) return error_of(footage);

  std::vector<Tally> tallies;
  for (std::size_t i = 3; i < words.size(); ++i) tallies.push_back({words[i]});
  // They take turns, so that a change in the machine's load falls on all alike.
  for (int seat = 0; seat < *seats; ++seat) {
    fmt::print(stderr, "seat {} of {}: {} frames\n", seat + 1, *seats, (*footage)[seat].size());
    for (Tally& tally : tallies) {
      if (Result<void> measured = measure((*footage)[seat], seat, tally); !measured) return measured;
    }
  }
  fmt::print("CPU us/frame  times the first  start-up CPU ms  peak MB  command\n");
  for (const Tally& tally : tallies) {
    fmt::print("{:12.1f}  {:15.2f}  {:15.0f}  {:7.1f}  {}\n", tally.microseconds_a_frame(),
               tally.microseconds_a_frame() / tallies[0].microseconds_a_frame(),
               1e3 * tally.start_seconds / *seats, tally.peak_megabytes, tally.command);
  }
  return {};
}

}  // namespace
}  // namespace crewpilot::bench

int main(int argc, char** argv) {
  return crewpilot::bench::exit_code(crewpilot::bench::run({argv + 1, argv + argc}));
}
