#include <fcntl.h>
#include <fmt/format.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>
#include <CLI/CLI.hpp>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>
#include <iostream>
#include <span>

#include "base/files.h"
#include "base/secrets.h"
#include "base/spelling.h"
#include "cli/command.h"
#include "cli/manual.h"
#include "cli/option_text.h"
#include "cli/terminal_text.h"

namespace crewpilot::cli {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitBadInput = 2;

int fail(const Error& error) {
  progress("crewpilot: " + printable(error.message, 1000));
  return error.kind == Error::Kind::kBadInput ? kExitBadInput : kExitFailure;
}

// CLI11's own checks let "nan" through, and take a number that is too large as the largest.
std::string whole_number(const std::string& text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && *end == '\0') return "";
  return fmt::format("{} is not a whole number from 0 to {}", text, UINT64_MAX);
}

auto number_within(int least, int most) {
  return [=](const std::string& text) {
    double number = 0;
    if (CLI::detail::lexical_cast(text, number) && number >= least && number <= most) return std::string();
    return fmt::format("{} is not a number from {} to {}", text, least, most);
  };
}

// `checked` gets the first fault in a text.
void add_option(CLI::App& app, const Option& option, Result<void>& checked) {
  CLI::Option* added = std::visit(
      [&]<class T>(T* value) {
        if constexpr (std::is_same_v<T, bool>) return app.add_flag(option.names, *value, option.help);
        CLI::Option* made = app.add_option(option.names, *value, option.help);
        if constexpr (std::is_integral_v<T>) made->transform(in_decimal);
        if constexpr (std::is_same_v<T, std::string>) {
          made->each([&option, &checked, has_default = !value->empty()](const std::string& text) {
            if (checked) checked = check_text(option, text, has_default);
          });
        }
        if constexpr (std::is_same_v<T, int>)
          made->check(CLI::Range(option.least, option.most).description(""));
        if constexpr (std::is_same_v<T, std::uint64_t>) made->check(whole_number);
        if constexpr (std::is_same_v<T, double>) made->check(number_within(option.least, option.most));
        if constexpr (std::is_same_v<T, std::vector<std::string>>)
          made->allow_extra_args(made->get_positional());
        return made;
      },
      option.value);
  added->required(option.required);
  if (option.given != nullptr) added->each([given = option.given](const std::string&) { *given = true; });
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

int run(int argc, char** argv) {
  std::vector<Command> commands = {play_command(), serve_command(), bake_command()};
  for (const auto& group : {selfplay_commands(), log_commands()})
    commands.insert(commands.end(), group.begin(), group.end());
  commands.push_back(manual_command(commands));
  CLI::App app(kPurpose, "crewpilot");
  app.footer(fmt::format("Examples:\n  {}", fmt::join(kFirstExamples, "\n  ")));
  app.set_version_flag("--version", "crewpilot " CREWPILOT_VERSION);
  app.require_subcommand(0, 1);
  Result<void> checked;
  for (const Command& command : commands) {
    CLI::App* sub = app.add_subcommand(command.name, command.summary);
    sub->footer("Example:\n  " + command.example);
    for (const Option& option : command.options) add_option(*sub, option, checked);
    // A command that knows both games has an option of its own, with a string for it.
    if (CLI::Option* game = sub->get_option_no_throw("--game")) {
      game->check(CLI::IsMember({"among-them", "persephone"}));
    } else {
      sub->add_option("--game")
          ->description("This command takes only among-them")
          ->check(CLI::IsMember({"among-them"}));
    }
  }
  try {
    app.parse(arguments(argc, argv));
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ExtrasError&) {
    return refuse(app, unexpected_argument(app));
  } catch (const CLI::ParseError& wrong) {
    return refuse(app, wrong.what());
  }
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    const Result<void> result = checked.and_then(command.run);
    return result ? 0 : fail(result.error());
  }
  return refuse(app, "no subcommand was given");
}

}  // namespace

Result<void> print(const std::string& line) {
  if (std::cout << escape_controls(line) << '\n' << std::flush) return {};
  return failure("standard output: {}; send it somewhere that can be written", std::strerror(errno));
}

void progress(const std::string& line) {
  spdlog::info("{}", escape_controls(without_secrets(printable(line, line.size()))));
}

void warn(const std::string& line) { progress("warning: " + line); }

}  // namespace crewpilot::cli

int main(int argc, char** argv) {
  // Or the next file to be opened would take that number, and get the output.
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(standard, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  spdlog::set_default_logger(spdlog::stderr_logger_mt("crewpilot"));
  spdlog::set_pattern("%v");
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size must fail the write, so that its draft is removed.
  try {
    return crewpilot::cli::run(argc, argv);
  } catch (const std::bad_alloc&) {
    return crewpilot::cli::fail(crewpilot::failure("out of memory; allow it more").value());
  } catch (const std::exception& fault) {
    return crewpilot::cli::fail(crewpilot::failure("internal error: {}", fault.what()).value());
  }
}
