#include "engine/serve.h"

#include "arena/server.h"
#include "review/viewer/server_window.h"
#include "selfplay/results/line_file.h"

namespace crewpilot::engine {

Result<void> serve(const Context& context, const ServeOptions& options, const LineSink& on_result) {
  const Result<Scenario> scenario = load_scenario(context, options.scenario);
  if (!scenario) return error_of(scenario);
  std::optional<selfplay::LineFile> results;
  if (!options.scenario.results.empty()) {
    Result<selfplay::LineFile> opened = selfplay::LineFile::open(options.scenario.results);
    if (!opened) return error_of(opened);
    results.emplace(*std::move(opened));
  }
  std::unique_ptr<review::ServerWindow> window;
  if (options.gui) {
    auto opened = review::ServerWindow::open(*scenario->game);
    if (!opened) return failure("--gui: {}", opened.error().message);
    window = *std::move(opened);
  }
  const auto tell = [&](const std::string& line) {
    context.progress(line);
    if (window) window->tell(line);
  };
  const auto on_listening = [&](const net::Url& url) {
    warn_of_unknown_fields(context, *scenario);
    tell("listening on " + url.server());
  };
  const auto keep_result = [&](const std::string& line) {
    const Result<void> saved =
        results ? results->append(line).map([](selfplay::LineFile::Span) {}) : Result<void>{};
    const Result<void> told = on_result(line);
    return saved ? told : saved;
  };
  const arena::ServerSettings settings{.host = options.host,
                                       .port = options.port,
                                       .fps = options.fps.value_or(options.lockstep ? 0 : kTicksPerSecond),
                                       .heeds_ready = !options.fps,
                                       .lockstep = options.lockstep,
                                       .patience = std::chrono::seconds(options.patience_seconds)};
  arena::ServerEvents events{on_listening, context.warn, tell, keep_result};
  if (window) events.on_tick = [&](arena::Overview overview) { window->show(std::move(overview)); };
  return arena::serve(*scenario, settings, events);
}

}  // namespace crewpilot::engine
