#include "cli/program.h"

#include <fcntl.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>
#include <csignal>

#include "base/spelling.h"
#include "cli/options.h"
#include "cli/progress_bar.h"

namespace crewpilot::cli {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitBadInput = 2;

int fail(const Error& error) {
  progress("crewpilot: " + printable(error.message, 1000));
  return error.kind == Error::Kind::kBadInput ? kExitBadInput : kExitFailure;
}

// The arguments as CLI11 wants them: last first, with the launchers' "--key:value" as "--key=value", and
// with `play` when no subcommand is named.
std::vector<std::string> arguments(int argc, char** argv) {
  std::vector<std::string> words;
  for (std::string word : std::span(argv + 1, argv + argc)) {
    const std::size_t mark = word.starts_with("--") ? word.find_first_of(":=") : std::string::npos;
    if (mark != std::string::npos) word[mark] = '=';
    // CLI11 would take the next argument for the value of "--key=".
    const bool is_empty = mark != std::string::npos && mark + 1 == word.size();
    words.push_back(is_empty ? word.substr(0, mark) : word);
    if (is_empty) words.emplace_back();
  }
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const auto about_program = [](const std::string& w) {
    return w == "-h" || w == "--help" || w == "--version";
  };
  if (words.empty() || words[0].find("://") != std::string::npos ||
      (words[0].starts_with("-") && !about_program(words[0])))
    words.insert(words.begin(), "play");
  return {words.rbegin(), words.rend()};
}

// The subcommand that was named, or else the program.
const CLI::App* addressed(const CLI::App& app) {
  const std::vector<CLI::App*> named = app.get_subcommands();
  return named.empty() ? &app : named.front();
}

int refuse(const CLI::App& app, std::string_view cause) {
  const CLI::App& command = *addressed(app);
  const std::string name = &command == &app ? "" : command.get_name() + " ";
  return fail(bad_input("{}; see crewpilot {}--help", cause, name).value());
}

// Only the first is named, and with no value, since a token may follow.
std::string unexpected_argument(const CLI::App& app) {
  const CLI::App& command = *addressed(app);
  const std::vector<std::string> extras = app.remaining(true);
  const std::string word = extras.empty() ? "" : extras.front();
  const std::string name = word.substr(0, word.find('='));
  const std::string shown = name == word ? name : name + "=***";
  const bool is_option = word.starts_with("-");
  if (!is_option && &command != &app) return fmt::format("the argument {} was not expected", shown);

  std::vector<std::string> known;
  if (is_option) {
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& each : option->get_lnames()) known.push_back("--" + each);
    }
  } else {
    for (const CLI::App* sub : app.get_subcommands({})) known.push_back(sub->get_name());
  }
  const auto distance = [&](const std::string& each) { return edit_distance(name, each); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  constexpr int kMostSlips = 2;
  return fmt::format("there is no {} {}{}", is_option ? "option" : "subcommand", shown,
                     distance(nearest) <= kMostSlips ? fmt::format(" (did you mean {}?)", nearest) : "");
}

int parse_and_run(const GameList& games, int argc, char** argv, const BatchPlayer& play_batch) {
  std::vector<std::string_view> titles;
  for (const GameDefinition* game : games) titles.push_back(game->title);
  CLI::App app(fmt::format("Plays {}. With no subcommand, it runs `play`.", fmt::join(titles, " and ")),
               "crewpilot");
  app.set_version_flag("--version", "crewpilot " CREWPILOT_VERSION);
  app.require_subcommand(0, 1);
  const auto watch = [&](selfplay::Batch& batch, const engine::Job& play) {
    return watch_with_bar(batch, [&] { return play_batch ? play_batch(batch, play) : play(); });
  };
  const engine::Context context{games, progress, warn, watch};
  Commands commands{app, context};
  for (const auto add : {add_server_commands, add_batch_commands, add_log_commands, add_manual_command})
    add(commands);
  app.footer(R"(Examples:
  crewpilot play ws://HOST:PORT/player --map path/to/the/game --record logs
  crewpilot review logs
  crewpilot selfplay --games 100 --results games.jsonl
  crewpilot play --help)");

  try {
    app.parse(arguments(argc, argv));
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ExtrasError&) {
    return refuse(app, unexpected_argument(app));
  } catch (const CLI::ParseError& wrong) {
    return refuse(app, wrong.what());
  }
  if (addressed(app) == &app) return refuse(app, "no subcommand was given");
  const Result<void> result = commands.jobs.at(addressed(app))();
  return result ? 0 : fail(result.error());
}

}  // namespace

int run_program(const GameList& games, int argc, char** argv, const BatchPlayer& play_batch) {
  // Or the next file to be opened would take that number, and get the output.
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(standard, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  spdlog::set_default_logger(spdlog::stderr_logger_mt("crewpilot"));
  spdlog::set_pattern("%v");
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size must fail the write, so that its draft is removed.
  try {
    return parse_and_run(games, argc, argv, play_batch);
  } catch (const std::bad_alloc&) {
    return fail(failure("out of memory; allow it more").value());
  } catch (const std::exception& fault) {
    return fail(failure("internal error: {}", fault.what()).value());
  }
}

}  // namespace crewpilot::cli
