#include "selfplay/outside/outside_bot.h"

#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/secrets.h"

namespace crewpilot::selfplay {
namespace {

// A program's socket closes a moment before its exit is known.
constexpr std::chrono::milliseconds kTimeToExit{500};

double seconds(std::chrono::milliseconds time) { return std::chrono::duration<double>(time).count(); }

// The shell's codes for a program that is not there, or cannot be run.
bool is_wrong_command(int wait_status) {
  return WIFEXITED(wait_status) && (WEXITSTATUS(wait_status) == 126 || WEXITSTATUS(wait_status) == 127);
}

}  // namespace

bool is_outside_command(std::string_view text) { return text.find("{url}") != std::string_view::npos; }

OutsideBot::OutsideBot(std::string command, const Protocol& protocol, std::uint64_t seed,
                       OutsideSettings settings)
    : command_(std::move(command)),
      settings_(std::move(settings)),
      link_(protocol, settings_.loop ? settings_.loop : std::make_shared<net::EventLoop>(),
            settings_.abandoned),
      pacer_(link_, settings_.pace) {
  if (const Result<void> started = link_.start(command_, seed); !started)
    status_.error = failure("'{}': {}", label(), started.error().message).value();
}

void OutsideBot::observe(Message message) {
  if (playing() && !link_.joined()) await_connection();
  if (!playing() || !link_.joined()) return;
  // A lost link counts as a crash only here, since a bot may leave once it has seen the last frame.
  if (link_.lost()) {
    link_.wait(net::Clock::now() + kTimeToExit, [this] { return link_.ending().has_value(); });
    const std::optional<int> ending = link_.ending();
    return crash(ending ? describe_ending(*ending) : "it closed its connection");
  }
  pacer_.send(message);
  ++report_.frames;
}

Action OutsideBot::act() {
  if (!playing() || !link_.joined()) return {};
  const OutsidePacer::Answer answer = pacer_.await_answer();
  if (answer != OutsidePacer::Answer::kInTime) ++report_.late_frames;
  if (answer == OutsidePacer::Answer::kHung)
    crash(fmt::format("it hung for {:g} s (--patience)", seconds(settings_.pace.patience)));
  return link_.take_action();
}

void OutsideBot::await_connection() {
  // Wait a little even past the limit, which may have been used up in waiting for other seats.
  const auto deadline = std::max(started_ + settings_.pace.patience, net::Clock::now() + kTimeToExit);
  link_.wait(deadline, [this] { return link_.joined() || link_.ending(); });
  if (link_.joined()) return pacer_.greet();
  if (link_.abandoned()) return;
  const std::optional<int> ending = link_.ending();
  const std::string cause =
      ending ? describe_ending(*ending) + " before it connected"
             : fmt::format("it did not connect in {:g} s (--patience)", seconds(settings_.pace.patience));
  status_.error = Error{ending && is_wrong_command(*ending) ? Error::Kind::kBadInput : Error::Kind::kFailure,
                        fmt::format("'{}': {}; check the command, and that it connects to {{url}}", label(),
                                    with_output(cause))};
  link_.dismiss();
}

void OutsideBot::crash(const std::string& cause) {
  report_.crash = with_output(fmt::format("{} at frame {}", cause, report_.frames));
  link_.dismiss();
}

std::string OutsideBot::with_output(const std::string& cause) const {
  // A program's output may repeat a secret from its command or our environment, without its name.
  std::vector<std::string> secrets = secrets_in(command_);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    const std::size_t mark = variable.find('=');
    if (names_a_secret(variable.substr(0, mark))) secrets.emplace_back(variable.substr(mark + 1));
  }
  const std::string output = without_secrets(link_.last_output(), secrets);
  return output.empty() ? cause : fmt::format("{} (its output ends: {})", cause, output);
}

std::string OutsideBot::label() const {
  return printable(settings_.label.empty() ? without_secrets(command_) : settings_.label);
}

}  // namespace crewpilot::selfplay
