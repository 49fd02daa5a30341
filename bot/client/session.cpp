#include "bot/client/session.h"

#include <algorithm>

#include "game/files.h"

namespace crewpilot::client {
namespace {

// The longest pause stays well under the lobby's five-second countdown, so a bot that was waiting is in time.
constexpr net::Clock::duration kFirstBackOff = std::chrono::milliseconds(50);
constexpr net::Clock::duration kLongestBackOff = std::chrono::seconds(1);

}  // namespace

Session::Session(net::EventLoop& loop, net::Dialer& dialer, Entrant entrant, SessionSettings settings,
                 SessionEvents events)
    : dialer_(&dialer),
      url_(std::move(entrant.url)),
      settings_(settings),
      events_(std::move(events)),
      retry_(loop),
      back_off_(kFirstBackOff),
      report_{.name = std::move(entrant.name), .seed = entrant.seed} {}

template <class Work>
void Session::guarded(const Work& work) {
  const auto give_up = [this](std::string_view what) {
    finish(failure("internal error in the bot with seed {}, at frame {}: {}", report_.seed, report_.frames,
                   printable(what))
               .value());
  };
  try {
    work();
  } catch (const std::exception& fault) {
    give_up(fault.what());
  } catch (...) {
    give_up("an unknown exception");
  }
}

void Session::start(const std::function<std::unique_ptr<Bot>(std::uint64_t seed)>& make_bot) {
  give_up_at_ = net::Clock::now() + settings_.wait;
  guarded([&] {
    bot_ = make_bot(report_.seed);
    connect();
  });
}

void Session::connect() {
  client_.emplace(
      *dialer_, url_,
      net::ClientEvents{
          .on_frame = [this](const Frame& frame, bool newer) { guarded([&] { on_frame(frame, newer); }); },
          .on_end = [this](const net::Ending& ending) { on_end(ending); },
      });
}

void Session::on_frame(const Frame& frame, bool newer_waiting) {
  if (report_.frames++ == 0) events_.on_joined();
  bot_->observe(frame);
  if (!newer_waiting && !bot_->status().error) answer();
  pass_on_status();
}

// The buttons go last: a server in lock-step takes them as the end of this frame's answer.
void Session::answer() {
  const Action action = bot_->act();
  if (!client_) return;
  if (!action.chat.empty()) client_->say(action.chat);
  client_->send(action.buttons);
  ++report_.answered;
}

void Session::pass_on_status() {
  const BotStatus& status = bot_->status();
  report_.games = status.games_finished;
  if (status.activity != activity_) {
    activity_ = status.activity;
    if (!activity_.empty()) events_.on_activity(activity_);
  }
  if (status.warning != warning_) {
    warning_ = status.warning;
    if (!warning_.empty()) events_.on_warning(warning_);
  }
  if (status.error) return finish(status.error);
  if (settings_.games > 0 && report_.games >= settings_.games) stop();
}

void Session::on_end(const net::Ending& ending) {
  if (ending.kind == net::Ending::Kind::kNotUp) return retry_or_give_up(ending.cause);
  if (ending.kind == net::Ending::Kind::kFailed) return fail(ending.cause);
  if (bot_->status().in_game && bot_->status().game_may_end) {
    events_.on_warning(
        fmt::format("{}: {} with no game-over screen; taking the game as finished, as it was about to be",
                    url_.server(), ending.cause));
    ++report_.games;
    return stop();
  }
  // There is no second try: whoever comes back during a game is only a spectator.
  if (bot_->status().in_game)
    return fail(ending.cause + " in the middle of a game, which forfeits it; see the server's log");
  if (report_.games == 0) return fail(ending.cause + " before this player had a game; see the server's log");
  stop();
}

void Session::retry_or_give_up(const std::string& cause) {
  const auto now = net::Clock::now();
  if (now >= give_up_at_) {
    return fail(
        fmt::format("no server there after {:g} s ({}); start it, check the host and port, or raise --wait",
                    std::chrono::duration<double>(settings_.wait).count(), cause));
  }
  events_.on_waiting(cause);
  retry_.at(std::min(now + back_off_, give_up_at_), [this] { connect(); });
  back_off_ = std::min(2 * back_off_, kLongestBackOff);
}

void Session::fail(const std::string& cause_and_fix) {
  finish(failure("{}: {}", url_.server(), cause_and_fix).value());
}

void Session::finish(std::optional<Error> error) {
  if (std::exchange(done_, true)) return;
  report_.error = std::move(error);
  retry_.cancel();
  client_.reset();
  events_.on_done();
}

}  // namespace crewpilot::client
