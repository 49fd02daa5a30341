#include "engine/logs/review.h"

#include "engine/replays/replay_review.h"
#include "review/viewer/window.h"

namespace crewpilot::engine {

Result<void> review_logs(const Context& context, const ReviewOptions& options) {
  const Result<review::Layers> layers = review::Layers::parse(options.layers);
  if (!layers) return error_of(layers);
  const auto replayed = logs_of_replay(context, options.logs, options.dump, {options.seat});
  if (!replayed) return error_of(replayed);
  const Result<review::GameLogs> logs =
      *replayed ? **replayed : review::open_game(context.games, options.logs, options.dump, context.warn);
  if (!logs) return error_of(logs);
  const std::vector<review::SeatLog>& seat_logs = logs->seat_logs;
  const review::SeatLog& first = seat_logs[logs->chosen];
  const Result<record::FrameRange> range = RangeOptions{options.frame}.within(first);
  if (!range) return error_of(range);
  const auto window = review::Window::open();
  if (!window) return error_of(window);

  const int frame = options.frame ? range->from : first.start().value_or(0);
  review::Viewer viewer(seat_logs, {.seat_log = logs->chosen, .frame = frame, .layers = *layers});
  // Damage that is known now is told at once, and any that turns up is told at the end.
  std::vector<std::string> told;
  for (const review::SeatLog& seat_log : seat_logs) {
    warn_of_damage(context, seat_log);
    told.push_back(seat_log.track->damage());
  }
  review::run_viewer(**window, viewer);
  for (std::size_t i = 0; i < told.size(); ++i) {
    if (seat_logs[i].track->damage() != told[i]) warn_of_damage(context, seat_logs[i]);
  }
  return {};
}

}  // namespace crewpilot::engine
