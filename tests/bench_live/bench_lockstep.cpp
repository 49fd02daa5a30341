// Feeds the same frames to several bots in lock-step, and compares the CPU time and memory that they take.
#include <algorithm>
#include <sstream>

#include "selfplay/outside/outside_bot.h"
#include "tests/bench_live/footage.h"
#include "tests/bench_live/usage.h"

namespace crewpilot::bench {
namespace {

constexpr std::string_view kUsage =
    "usage: bench_lockstep GAME MAP CONFIG SEATS TICKS COMMAND...\n"
    "Films up to TICKS ticks of a game on MAP ('' for the built-in ship), and plays the messages of SEATS, "
    "such\n"
    "as 0,3,7, to each COMMAND, which must have {url} in it.";

struct Cost {
  double start_seconds = 0;         // Of CPU, to the first answer.
  double microseconds_a_frame = 0;  // Of CPU, from then on.
  double peak_megabytes = 0;
};

Result<Cost> measure(const Footage& footage, int seat, const std::string& command) {
  selfplay::OutsideBot bot(command, *footage.game->protocol, seat,
                           {.pace = {.answer = std::chrono::seconds(30)}});
  const std::vector<StoredMessage>& messages = footage.seats[seat].messages;
  std::optional<Usage> start;
  for (const StoredMessage& message : messages) {
    bot.observe(message);
    bot.act();
    if (const std::optional<Error>& error = bot.status().error) return tl::unexpected(*error);
    if (!bot.report().crash.empty()) return failure("'{}': {}", command, bot.report().crash);
    if (bot.report().late_frames > 0) return failure("'{}': it fell out of step", command);
    if (!start) start = usage_below(bot.keeper());
  }
  const Usage end = usage_below(bot.keeper());
  if (!start || end.cpu_seconds <= start->cpu_seconds)
    return failure("'{}': it must stay until its socket closes, to be measured", command);
  const double each = (end.cpu_seconds - start->cpu_seconds) / static_cast<double>(messages.size() - 1);
  return Cost{start->cpu_seconds, 1e6 * each, end.peak_megabytes};
}

Result<void> run(const std::vector<std::string>& words) {
  constexpr std::size_t kFirstCommand = 5;
  if (words.size() <= kFirstCommand) return bad_input("{}", kUsage);
  const std::span<const std::string> commands = std::span(words).subspan(kFirstCommand);
  const std::optional<int> ticks = number_within(words[4], 2, 100'000);
  if (!ticks || !std::ranges::all_of(commands, selfplay::is_outside_command)) return bad_input("{}", kUsage);
  const Result<Footage> footage = film_game(words[0], words[1], words[2], *ticks);
  if (!footage) return error_of(footage);

  fmt::print(
      "seat  role      frames  dead  CPU us/frame  times the first  start-up CPU ms  peak MB  command\n");
  std::istringstream list(words[3]);
  for (std::string word; std::getline(list, word, ',');) {
    const std::optional<int> seat = number_within(word, 0, static_cast<int>(footage->seats.size()) - 1);
    if (!seat) return bad_input("{}", kUsage);
    const Footage::Seat& filmed = footage->seats[*seat];
    std::optional<double> first;
    for (const std::string& command : commands) {
      const Result<Cost> cost = measure(*footage, *seat, command);
      if (!cost) return error_of(cost);
      first = first.value_or(cost->microseconds_a_frame);
      fmt::print("{:4}  {:8}  {:6}  {:4}  {:12.1f}  {:15.2f}  {:15.0f}  {:7.1f}  {}\n", *seat,
                 footage->game->role(filmed.team), filmed.messages.size(), filmed.ticks_dead,
                 cost->microseconds_a_frame, cost->microseconds_a_frame / *first, 1e3 * cost->start_seconds,
                 cost->peak_megabytes, command);
    }
  }
  return {};
}

}  // namespace
}  // namespace crewpilot::bench

int main(int argc, char** argv) {
  return crewpilot::bench::exit_code(crewpilot::bench::run({argv + 1, argv + argc}));
}
