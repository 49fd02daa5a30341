// One bot's time on one server, from the first attempt to connect until it leaves.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "bot/bot.h"
#include "bot/client/entrants.h"
#include "net/client.h"

namespace crewpilot::client {

struct SessionSettings {
  std::chrono::milliseconds wait = std::chrono::seconds(60);  // For a server that is not up yet.
  int games = 0;  // It leaves after this many; 0 stays as long as the server does.
};

struct SessionEvents {
  std::function<void(const std::string& cause)> on_waiting;  // After each attempt that is to be repeated.
  std::function<void()> on_joined;                           // At the first frame.
  std::function<void(const std::string& activity)> on_activity;
  std::function<void(const std::string& warning)> on_warning;
  std::function<void()> on_done;
};

struct SessionReport {
  std::string name;
  std::uint64_t seed = 0;
  int games = 0;  // Finished.
  std::int64_t frames = 0;
  std::int64_t answered = 0;  // The others had a newer frame behind them.
  std::optional<Error> error;
};

class Session {
 public:
  Session(net::EventLoop& loop, net::Dialer& dialer, Entrant entrant, SessionSettings settings,
          SessionEvents events);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Makes the bot and connects. An exception from the bot, now or later, ends this session only.
  void start(const std::function<std::unique_ptr<Bot>(std::uint64_t seed)>& make_bot);
  // Leaves, with no error. It does nothing once done.
  void stop() { finish(std::nullopt); }
  [[nodiscard]] const SessionReport& report() const { return report_; }
  [[nodiscard]] bool done() const { return done_; }
  // Null before the first frame, and once done.
  [[nodiscard]] const BotStatus* bot_status() const {
    return done_ || report_.frames == 0 ? nullptr : &bot_->status();
  }

 private:
  template <class Work>
  void guarded(const Work& work);
  void connect();
  void on_frame(const Frame& frame, bool newer_waiting);
  void answer();
  void pass_on_status();
  void on_end(const net::Ending& ending);
  void retry_or_give_up(const std::string& cause);
  void fail(const std::string& cause_and_fix);
  void finish(std::optional<Error> error);

  net::Dialer* dialer_;
  net::Url url_;
  std::unique_ptr<Bot> bot_;
  SessionSettings settings_;
  SessionEvents events_;

  std::optional<net::Client> client_;
  net::Timer retry_;
  net::Clock::time_point give_up_at_;
  net::Clock::duration back_off_;

  std::string activity_, warning_;  // As last passed on.
  SessionReport report_;
  bool done_ = false;
};

}  // namespace crewpilot::client
