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
  const auto showing = review::open_game(options.logs, options.dump, warn);
  if (!showing) return error_of(showing);
  const std::vector<review::Reel>& reels = showing->reels;
  const review::Reel& first = reels[showing->chosen];
  const Result<record::FrameRange> range = options.start.within(first);
  if (!range) return error_of(range);
  const auto window = review::Window::open();
  if (!window) return error_of(window);

  const int frame = options.start.from_given ? range->from : first.start().value_or(0);
  review::Viewer viewer(reels, {.reel = showing->chosen, .frame = frame, .layers = *layers});
  // Damage that is known now is told at once, and any that turns up is told at the end.
  std::vector<std::string> told;
  for (const review::Reel& reel : reels) {
    warn_of_damage(reel);
    told.push_back(reel.track->damage());
  }
  review::run_viewer(**window, viewer, [] { return review::News::kNone; });
  for (std::size_t i = 0; i < told.size(); ++i) {
    if (reels[i].track->damage() != told[i]) warn_of_damage(reels[i]);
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
