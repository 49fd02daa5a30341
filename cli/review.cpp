#include <climits>

#include "cli/log_commands.h"
#include "review/viewer/window.h"

namespace crewpilot::cli {
namespace {

struct ReviewOptions {
  std::vector<std::string> logs;
  review::DumpSettings dump;
  RangeOptions start;
  std::string layers;
};

Result<void> run(const ReviewOptions& options) {
  const Result<review::Layers> layers = review::Layers::parse(options.layers);
  if (!layers) return error_of(layers);
  const auto logs = review::open_game(options.logs, options.dump, warn);
  if (!logs) return error_of(logs);
  const std::vector<review::SeatLog>& seat_logs = logs->seat_logs;
  const review::SeatLog& first = seat_logs[logs->chosen];
  const Result<record::FrameRange> range = options.start.within(first);
  if (!range) return error_of(range);
  const auto window = review::Window::open();
  if (!window) return error_of(window);

  const int frame = options.start.from_given ? range->from : first.start().value_or(0);
  review::Viewer viewer(seat_logs, {.seat_log = logs->chosen, .frame = frame, .layers = *layers});
  // Damage that is known now is told at once, and any that turns up is told at the end.
  std::vector<std::string> told;
  for (const review::SeatLog& seat_log : seat_logs) {
    warn_of_damage(seat_log);
    told.push_back(seat_log.track->damage());
  }
  review::run_viewer(**window, viewer);
  for (std::size_t i = 0; i < told.size(); ++i) {
    if (seat_logs[i].track->damage() != told[i]) warn_of_damage(seat_logs[i]);
  }
  return {};
}

}  // namespace

Command review_command() {
  const auto state = std::make_shared<ReviewOptions>();
  ReviewOptions& o = *state;
  return {
      .name = "review",
      .summary = "Shows a recorded game in a window, with what the bot believed and why it acted",
      .example = "crewpilot review logs/seed-7-slot-2.sqlite --frame 1500",
      .options =
          joined({{{"LOG", &o.logs, "Logs or frame dumps, or a folder or zip for its newest game", true},
                   {"--frame", &o.start.from, "Where to start (default: where play begins)", false, 0,
                    INT_MAX, &o.start.from_given},
                   {"--layers", &o.layers, "The map's layers to start with, such as grid,route, or all"}},
                  dump_options(o.dump)}),
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
