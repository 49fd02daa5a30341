// One bot's time on one server, from the first attempt to connect until it leaves.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "bot/client/entrants.h"
#include "game/game_list.h"
#include "net/client.h"

namespace crewpilot::client {

struct SessionSettings {
  std::chrono::milliseconds wait = std::chrono::seconds(120);  // For a server that is not up yet.
  int games = 0;        // It leaves after this many; 0 stays as long as the server does.
  bool rejoin = false;  // Whether to connect again when a connection that has had frames ends.
  // A hosted seat leaves when no frame comes for this long between games: it has 30 s after its last.
  std::chrono::milliseconds hosted_silence = std::chrono::seconds(20);
  // Before it rejoins. It doubles, four times at most, while connections end with no game finished.
  std::chrono::milliseconds rejoin_pause{250};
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
  // When the newest frame came, if a hosted seat has finished a game and is not in another.
  std::optional<net::Clock::time_point> idle_since;
};

class Session {
 public:
  // The server may be of any of `games`.
  Session(net::EventLoop& loop, net::Dialer& dialer, GameList games, Entrant entrant,
          SessionSettings settings, SessionEvents events);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Makes the bot and connects. An exception from the bot, now or later, ends this session only.
  void start(const BotFactory& make_bot);
  // Leaves, with no error. It does nothing once done.
  void stop() { finish(std::nullopt); }
  [[nodiscard]] const SessionReport& report() const { return report_; }
  [[nodiscard]] bool done() const { return done_; }
  // Null before a connection's first frame, and once done.
  [[nodiscard]] const BotStatus* bot_status() const { return done_ || !joined_ ? nullptr : &bot_->status(); }

 private:
  template <class Work>
  void guarded(const Work& work);
  void begin();
  void connect();
  bool accepts(Message message);
  void on_message(Message message, bool newer_waiting);
  void answer();
  void pass_on_status();
  void on_end(const net::Ending& ending);
  void conclude(const net::Ending& ending);
  std::optional<Error> judge(const net::Ending& ending);
  std::optional<Error> lose(const std::string& cause);
  void reclaim_seat(const net::Ending& ending);
  void rejoin(const std::string& cause);
  void retry_or_give_up(const net::Ending& ending);
  [[nodiscard]] Error fault(const std::string& cause_and_fix) const;
  [[nodiscard]] bool has_played_enough() const {
    return settings_.games > 0 && report_.games >= settings_.games;
  }
  void finish(std::optional<Error> error);

  net::Dialer* dialer_;
  GameList games_;
  // The likeliest, from the first message that may be from any of them.
  const GameDefinition* game_ = nullptr;
  net::Url url_;
  bool hosted_;
  BotFactory make_bot_;
  std::unique_ptr<Bot> bot_;
  SessionSettings settings_;
  SessionEvents events_;

  std::optional<net::Client> client_;
  net::Timer timer_;  // For the next attempt; or, once joined, for leaving a hosted seat.
  net::Clock::time_point give_up_at_;
  net::Clock::duration back_off_;

  std::string activity_, warning_;  // As last passed on.
  std::int64_t spoken_until_ = 0;   // The frame by which its activity lines so far will have been earned.
  SessionReport report_;
  bool joined_ = false, done_ = false;
  std::optional<net::Ending> drop_;  // Set from a drop until the seat is taken back.
  int rejoins_ = 0, drops_ = 0;
  int vain_connections_ = 0;   // In a row, with no game finished.
  int earlier_games_ = 0;      // On earlier connections.
  std::optional<Error> loss_;  // What was wrong with the way that the last of them ended.
};

}  // namespace crewpilot::client
