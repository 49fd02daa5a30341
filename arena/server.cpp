#include "arena/server.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "arena/result_line.h"
#include "base/json_line.h"
#include "net/server.h"

namespace crewpilot::arena {
namespace {

constexpr net::Clock::duration kSecond = std::chrono::seconds(1);

class Host {
 public:
  Host(const GameDefinition& game, Lobby& lobby, const ServerSettings& settings, const ServerEvents& events)
      : settings_(&settings),
        events_(&events),
        game_(game),
        lobby_(lobby),
        watched_(events.on_tick ? dynamic_cast<Watchable*>(&lobby) : nullptr),
        server_(loop_, {[this](net::PeerId id, const net::Request& request) { return route(id, request); },
                        [this](net::PeerId id, std::string_view message) { on_message(id, message); },
                        [this](net::PeerId id) { on_close(id); }}),
        timer_(loop_),
        signals_(loop_, [this] { stop(); }) {}

  Result<void> run() {
    if (events_->on_tick && watched_ == nullptr)
      return bad_input("--gui: {} has no view of the whole game; leave the flag out", game_.title);
    const Result<net::Url> url = server_.listen(settings_->host, settings_->port);
    if (!url) return error_of(url);
    events_->on_listening(net::with_player_path(*url));
    tick();
    loop_.run();
    return result_;
  }

 private:
  // Where a peer stands in lock-step.
  enum class Turn { kAnswered, kAwaited, kSilent };

  std::optional<net::Reply> route(net::PeerId id, const net::Request& request) {
    const net::Target& target = request.target;
    if (request.method == "GET" && target.path == "/healthz") return net::Reply{200, "healthy"};
    if (!request.wants_websocket || target.path != "/player")
      return net::Reply{200, fmt::format("{} server", game_.title)};
    const Result<void> admitted =
        lobby_.admit(id, {target.field("name"), target.field("slot"), target.field("token")});
    if (!admitted) return net::Reply{403, admitted.error().message + "\n"};
    turns_[id] = Turn::kAnswered;
    return std::nullopt;
  }

  void on_message(net::PeerId id, std::string_view message) {
    game_.protocol->decode(message, [&](const Packet& packet) { on_packet(id, packet); });
  }

  void on_packet(net::PeerId id, const Packet& packet) {
    switch (packet.kind) {
      case Packet::Kind::kReady:
        lobby_.ready(id);
        // After buttons it ends the same answer. Some players send buttons only when they change.
        if (sent_buttons_.erase(id) == 0) turns_[id] = Turn::kAnswered;
        return schedule();
      case Packet::Kind::kDrawing:
        return lobby_.draw(id, packet.text);
      case Packet::Kind::kChat:
        return lobby_.chat(id, packet.text);
      case Packet::Kind::kButtons:
        lobby_.hold(id, packet.buttons);
        sent_buttons_.insert(id);
        break;
      case Packet::Kind::kRestart:
        lobby_.restart(id);
    }
    if (std::exchange(turns_[id], Turn::kAnswered) == Turn::kAwaited) schedule();
  }

  void on_close(net::PeerId id) {
    lobby_.remove(id);
    turns_.erase(id);
    sent_buttons_.erase(id);
    schedule();
  }

  [[nodiscard]] bool anyone(Turn turn) const {
    return std::ranges::any_of(turns_, [turn](const auto& entry) { return entry.second == turn; });
  }

  [[nodiscard]] net::Clock::duration period() const {
    if (settings_->heeds_ready && lobby_.is_ready()) return {};
    const net::Clock::duration real_time = kSecond / kTicksPerSecond;
    const net::Clock::duration shortest =
        settings_->fps > 0 ? kSecond / settings_->fps : net::Clock::duration::zero();
    // Timeouts are in ticks, so a faster pace would leave a player no time to connect.
    if (lobby_.awaits_player()) return std::max(shortest, real_time);
    // With nobody to keep up with, it runs in real time rather than spin.
    return settings_->fps > 0 || (sent_any_ && anyone(Turn::kAnswered)) ? shortest : real_time;
  }

  void schedule() {
    if (anyone(Turn::kAwaited)) return timer_.at(sent_at_ + settings_->patience, [this] { lose_patience(); });
    // Counting from when the last tick was due keeps the rate exact; a tick that is late is not made up for.
    const net::Clock::time_point due = std::max(last_due_ + period(), net::Clock::now());
    timer_.at(due, [this, due] {
      last_due_ = due;
      tick();
    });
  }

  void lose_patience() {
    for (auto& [id, turn] : turns_) {
      if (turn == Turn::kAwaited) turn = Turn::kSilent;
    }
    if (!std::exchange(warned_of_silence_, true)) {
      events_->on_warning(
          fmt::format("a player did not answer a frame in {:g} s; ticks go on without it until it does",
                      std::chrono::duration<double>(settings_->patience).count()));
    }
    schedule();
  }

  void tick() {
    sent_any_ = false;
    result_ = lobby_.tick({.send =
                               [this](ClientId id, Message message) {
                                 server_.send(id, std::string(message.begin(), message.end()));
                                 sent_any_ = true;
                                 Turn& turn = turns_[id];
                                 if (settings_->lockstep && turn == Turn::kAnswered) turn = Turn::kAwaited;
                               },
                           .drop =
                               [this](ClientId id) {
                                 server_.drop(id);
                                 turns_.erase(id);
                               }});
    sent_at_ = net::Clock::now();
    if (watched_ != nullptr) events_->on_tick(watched_->overview());
    if (!result_ || lobby_.over()) return stop();
    schedule();
  }

  void stop() {
    timer_.cancel();
    signals_.cancel();
    server_.close();
  }

  const ServerSettings* settings_;
  const ServerEvents* events_;
  const GameDefinition& game_;
  Lobby& lobby_;
  Watchable* watched_;
  net::EventLoop loop_;
  net::Server server_;
  net::Timer timer_;
  net::StopSignals signals_;

  std::map<net::PeerId, Turn> turns_;
  std::set<net::PeerId> sent_buttons_;  // Since they last said "ready".
  net::Clock::time_point last_due_, sent_at_;
  bool sent_any_ = false;  // On the last tick.
  bool warned_of_silence_ = false;
  Result<void> result_;
};

}  // namespace

Result<void> serve(const Scenario& scenario, const ServerSettings& settings, const ServerEvents& events) {
  const auto on_result = [&](const GameResult& result) {
    return events.on_result(json_line(result_line(*scenario.game, result)));
  };
  const std::unique_ptr<Lobby> lobby = scenario.make_lobby({events.on_progress, on_result});
  return Host(*scenario.game, *lobby, settings, events).run();
}

}  // namespace crewpilot::arena
