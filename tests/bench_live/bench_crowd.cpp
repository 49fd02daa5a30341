// Serves game frames to many bots of one command in real time, and counts those answered before the next.
#include <algorithm>
#include <map>

#include "net/descriptors.h"
#include "selfplay/outside/outside_bot.h"
#include "tests/bench_live/footage.h"
#include "tests/bench_live/usage.h"

namespace crewpilot::bench {
namespace {
using namespace std::chrono_literals;
using net::Clock;

constexpr std::string_view kUsage =
    "usage: bench_crowd GAME MAP BOTS SECONDS COMMAND\n"
    "Waits for BOTS connections from COMMAND, which must have {url} in it, and sends each the frames of one\n"
    "player of a game on MAP ('' for the built-in ship), 24 a second.";
constexpr Clock::duration kTick = std::chrono::nanoseconds(1s) / kTicksPerSecond;
constexpr Clock::duration kTimeToConnect = 60s;

// Every bot gets the same tick at the same moment, so their costly frames, such as a first lock, coincide.
class Crowd {
 public:
  explicit Crowd(const Footage& footage)
      : footage_(footage),
        server_(loop_, {.on_request = [this](net::PeerId peer, const net::Request&) { return admit(peer); },
                        .on_message = [this](net::PeerId peer, std::string_view text) { hear(peer, text); },
                        .on_close = [this](net::PeerId) { ++lost_; }}) {}

  Result<void> gather(const std::string& command, int bots) {
    const Result<net::Url> url = server_.listen("127.0.0.1", 0);
    if (!url) return error_of(url);
    auto process = selfplay::start_bot_command(command, *url, 0);
    if (!process) return error_of(process);
    process_ = *std::move(process);
    const auto give_up = Clock::now() + kTimeToConnect;
    while (std::ssize(owed_) < bots && !process_->ending() && Clock::now() < give_up)
      serve_until(Clock::now() + kTick);
    if (std::ssize(owed_) == bots) return {};
    return failure("{} bots connected, not {}: {}", owed_.size(), bots, process_->last_output());
  }

  void play() {
    const Usage before = usage_below(process_->keeper());
    const Clock::time_point start = Clock::now();
    for (int tick = 0; tick < std::ssize(footage_.seats[0].messages); ++tick) {
      std::size_t seat = 0;
      for (auto& [peer, debt] : owed_) {
        const StoredMessage& frame = footage_.seats[seat++ % footage_.seats.size()].messages[tick];
        debt = {debt.answers + 1, Clock::now()};
        server_.send(peer, {frame.begin(), frame.end()});
        ++frames_;
      }
      // If this program is held up, it does not make up for it with a burst.
      serve_until(std::max(start + (tick + 1) * kTick, Clock::now() + kTick / 2));
    }
    report(before, std::chrono::duration<double>(Clock::now() - start).count());
  }

 private:
  struct Debt {
    int answers = 0;
    Clock::time_point newest;  // When the newest frame was sent.
  };

  std::optional<net::Reply> admit(net::PeerId peer) {
    owed_[peer];
    return std::nullopt;
  }

  // A packet does not say which frame it answers. After a miss, the first may be for the missed frame or
  // for the newest; it is never counted, so the share is if anything too low.
  void hear(net::PeerId peer, std::string_view message) {
    bool has_buttons = false;
    footage_.game->protocol->decode(
        message, [&](const Packet& packet) { has_buttons = packet.kind == Packet::Kind::kButtons; });
    if (!has_buttons) return;
    Debt& debt = owed_[peer];
    if (std::exchange(debt.answers, 0) == 1) delays_.push_back(Clock::now() - debt.newest);
  }

  void serve_until(Clock::time_point time) {
    while (Clock::now() < time) loop_.run_one(time);
    loop_.run_ready();
  }

  void report(const Usage& before, double seconds) {
    const Usage after = usage_below(process_->keeper());
    const double cpu = after.cpu_seconds - before.cpu_seconds;
    const auto frames = static_cast<double>(frames_);
    fmt::print("{} bots, {} frames at {:.1f} a second each, {} connections lost\n", owed_.size(), frames_,
               frames / seconds / static_cast<double>(owed_.size()), lost_);
    fmt::print("answered before the next frame: {:.2f}%\n",
               100 * static_cast<double>(delays_.size()) / frames);
    fmt::print("peak memory: {:.1f} MB\n", after.peak_megabytes);
    fmt::print("CPU: {:.1f} us a frame, {:.0f}% of one core\n", 1e6 * cpu / frames, 100 * cpu / seconds);
    if (delays_.empty()) return;
    std::ranges::sort(delays_);
    const auto milliseconds = [&](std::size_t percent) {
      return std::chrono::duration<double, std::milli>(delays_[delays_.size() * percent / 100]).count();
    };
    fmt::print("time to those answers: median {:.1f} ms, 99th percentile {:.1f} ms\n", milliseconds(50),
               milliseconds(99));
  }

  const Footage& footage_;
  net::EventLoop loop_;
  net::Server server_;
  std::unique_ptr<selfplay::OutsideProcess> process_;
  std::map<net::PeerId, Debt> owed_;
  std::vector<Clock::duration> delays_;  // Of the answers that came in time.
  std::int64_t frames_ = 0;
  int lost_ = 0;
};

Result<void> run(const std::vector<std::string>& words) {
  if (words.size() != 5) return bad_input("{}", kUsage);
  const std::optional<int> bots = number_within(words[2], 1, 10'000);
  const std::optional<int> seconds = number_within(words[3], 1, 3600);
  if (!bots || !seconds || !selfplay::is_outside_command(words[4])) return bad_input("{}", kUsage);
  const Result<Footage> footage = film_game(words[0], words[1], "{}", *seconds * kTicksPerSecond);
  if (!footage) return error_of(footage);
  if (Result<void> room = net::make_room_for_sockets(*bots); !room) return room;

  Crowd crowd(*footage);
  if (Result<void> gathered = crowd.gather(words[4], *bots); !gathered) return gathered;
  crowd.play();
  return {};
}

}  // namespace
}  // namespace crewpilot::bench

int main(int argc, char** argv) {
  return crewpilot::bench::exit_code(crewpilot::bench::run({argv + 1, argv + argc}));
}
