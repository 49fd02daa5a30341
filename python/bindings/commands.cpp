// The command line, and the commands that are also functions. Each function returns what --json prints.
#include "python/bindings/interpreter.h"

#include <future>
#include <ranges>

#include "cli/console.h"
#include "cli/program.h"
#include "engine/batches/compare.h"
#include "engine/batches/league.h"
#include "engine/batches/results.h"
#include "engine/batches/selfplay.h"
#include "engine/games.h"
#include "engine/replays/import.h"
#include "python/bindings/forked.h"
#include "python/bindings/workers.h"

namespace crewpilot::python {
namespace {

int run_program(const std::vector<nb::bytes>& arguments) {
  std::vector<std::string> words;
  std::vector<char*> argv;
  words.reserve(arguments.size());
  argv.reserve(arguments.size());
  for (const nb::bytes& word : arguments)
    argv.push_back(words.emplace_back(word.c_str(), word.size()).data());
  const auto play_batch = [](selfplay::Batch& batch, const engine::Job& play) {
    Result<void> played = play_with_workers(batch, play);
    // The program prints one line for an error, so a policy's traceback goes before it.
    if (const std::size_t end = played ? std::string::npos : played.error().message.find('\n');
        end != std::string::npos) {
      for (const auto line : played.error().message.substr(end + 1) | std::views::split('\n'))
        cli::progress({line.begin(), line.end()});
      played.error().message.resize(end);
    }
    return played;
  };
  const nb::gil_scoped_release released;
  return cli::run_program(engine::built_in_games(), static_cast<int>(argv.size()), argv.data(), play_batch);
}

using Command = std::function<Result<std::string>(const engine::Context&, const Forked::Abandoned&)>;

// The command runs on another thread, and this one hears Ctrl-C.
nb::str run_command(const Command& command) {
  constexpr std::chrono::milliseconds kSignalInterval{20};
  constexpr int kIntervalsOfPatience = 50;
  std::atomic<bool> is_interrupted = false;
  const Forked::Abandoned abandoned = [&] { return is_interrupted.load(); };
  engine::Context context = python_context();
  context.watch_batch = [&](selfplay::Batch& batch, const engine::Job& play) {
    batch.hooks.abandoned = abandoned;
    return play_with_workers(batch, play);
  };
  std::atomic<unsigned long> thread = 0;
  auto running = std::async(std::launch::async, [&] {
    thread = PyThread_get_thread_ident();
    return command(context, abandoned);
  });
  const auto has_ended = [&] {
    const nb::gil_scoped_release released;
    return running.wait_for(kSignalInterval) == std::future_status::ready;
  };
  std::optional<nb::python_error> interruption;
  for (int patience = kIntervalsOfPatience; !has_ended();) {
    // A policy in this process may be in a loop, or waiting for a slow call.
    if (is_interrupted && --patience == 0) PyThreadState_SetAsyncExc(thread, PyExc_KeyboardInterrupt);
    if (PyErr_CheckSignals() == 0) continue;
    interruption.emplace();
    is_interrupted = true;
  }
  if (interruption) throw *std::move(interruption);
  return text_of(value_or_raise(running.get()));
}

// For a command that cannot be asked to stop: its process is killed.
nb::str run_command_apart(const std::function<Result<std::string>(const engine::Context&)>& command) {
  return run_command([&](const engine::Context& context, const Forked::Abandoned& abandoned) {
    return Forked::start([&](const std::string&, const Forked::Abandoned&) { return command(context); })
        .and_then([&](const std::unique_ptr<Forked>& copy) { return copy->ask("", abandoned); });
  });
}

void get_series(const Options& given, engine::SeriesOptions& options) {
  given.get(options.batch);
  given.get("games", options.games);
  given.get("shard", options.shard);
  given.get("record", options.record);
  given.get("learn", options.learn);
}

Result<void> keep(std::string& json, std::string text) {
  json = std::move(text);
  return {};
}

nb::str selfplay_json(const Options& given) {
  engine::SelfplayOptions options;
  get_series(given, options);
  given.get("policy", options.policy);
  given.get("teams", options.teams);
  given.get("seats", options.seats);
  return run_command([&](const engine::Context& context, const Forked::Abandoned&) {
    std::string json;
    return run_selfplay(context, options,
                        [&](const review::Report& report) { return keep(json, report_json(report)); })
        .map([&] { return json; });
  });
}

nb::str league_json(const Options& given) {
  engine::LeagueOptions options;
  get_series(given, options);
  given.get("entrants", options.entrants);
  given.get("filler", options.filler);
  given.get("role", options.role);
  given.get("html", options.html);
  return run_command([&](const engine::Context& context, const Forked::Abandoned&) {
    std::string json;
    const auto on_result = [&](const review::Report& report, const std::string&) {
      return keep(json, review::league_json(report.setups.front()));
    };
    return run_league(context, options, on_result).map([&] { return json; });
  });
}

nb::str compare_json(const Options& given) {
  engine::CompareOptions options;
  given.get(options.batch);
  given.get("a", options.a);
  given.get("b", options.b);
  given.get("against", options.against);
  given.get("mode", options.mode);
  given.get("role", options.role);
  given.get("games", options.pairs);
  given.get("independent", options.independent);
  given.get("full", options.full);
  given.get("alpha", options.test.alpha);
  given.get("margin", options.test.margin);
  return run_command([&](const engine::Context& context, const Forked::Abandoned&) {
    std::string json;
    const auto on_result = [&](const selfplay::Comparison& result) {
      return keep(json, review::comparison_json(result));
    };
    return compare(context, options, on_result).map([&] { return json; });
  });
}

nb::str results_json(const Options& given) {
  engine::ReportOptions options;
  given.get("files", options.files);
  given.get("game", options.game);
  given.get("map", options.map);
  given.get("html", options.html);
  given.get("database", options.database);
  return run_command_apart([&](const engine::Context& context) {
    return report(context, options).map([](const engine::ReportResult& result) {
      return report_json(result.report);
    });
  });
}

nb::str imported_lines(const Options& given) {
  engine::ImportOptions options;
  given.get("replays", options.replays);
  given.get("map", options.map);
  given.get("record", options.record);
  return run_command([&](const engine::Context& context, const Forked::Abandoned& abandoned) {
    std::string lines;
    const auto on_line = [&](const std::string& line) -> Result<void> {
      if (abandoned()) return failure("interrupted");
      lines += line + '\n';
      return {};
    };
    return import_replays(context, options, on_line).map([&] { return lines; });
  });
}

}  // namespace

void bind_commands(nb::module_& module) {
  module.def("run_program", run_program, "arguments"_a);
  module.def("build_name", engine::build_name);
  for (const auto& [name, function] : {std::pair{+"selfplay", &selfplay_json},
                                       {"league", league_json},
                                       {"compare", compare_json},
                                       {"report", results_json},
                                       {"import_replays", imported_lines}}) {
    module.def(
        name, [call = function](nb::dict options) { return call(Options(std::move(options))); },
        nb::sig(fmt::format("def {}(options: dict[str, object]) -> str", name).c_str()));
  }
}

}  // namespace crewpilot::python
