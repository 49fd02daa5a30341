#include "bot/client/session.h"

#include <algorithm>
#include <set>

#include "base/files.h"

namespace crewpilot::client {
namespace {

// The longest pause stays well under the lobby's five-second countdown, so a bot that was waiting is in time.
constexpr net::Clock::duration kFirstBackOff = std::chrono::milliseconds(50);
constexpr net::Clock::duration kLongestBackOff = std::chrono::seconds(1);
// While the others say that they are ready, the time to take a seat back can run out in three seconds.
constexpr net::Clock::duration kLongestReclaimBackOff = std::chrono::milliseconds(200);
constexpr int kMostDoublings = 4;
constexpr int kRejoinsTold = 20, kRejoinsPerLine = 100;  // Of a server that drops it for ever.

// However the screens flicker, a bot's activity takes this many lines, and then one in ten seconds of play.
constexpr std::int64_t kLinesInHand = 100;
constexpr std::int64_t kFramesPerLine = 240;

}  // namespace

Session::Session(net::EventLoop& loop, net::Dialer& dialer, GameList games, Entrant entrant,
                 SessionSettings settings, SessionEvents events)
    : dialer_(&dialer),
      games_(std::move(games)),
      url_(std::move(entrant.url)),
      hosted_(entrant.hosted),
      settings_(settings),
      events_(std::move(events)),
      timer_(loop),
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

void Session::start(const BotFactory& make_bot) {
  make_bot_ = make_bot;
  begin();
}

void Session::begin() {
  give_up_at_ = net::Clock::now() + settings_.wait;
  back_off_ = kFirstBackOff;
  guarded([&] {
    bot_ = make_bot_(report_.seed);
    connect();
  });
}

void Session::connect() {
  net::MessageFilter filter{[this](Message message) { return accepts(message); }};
  std::set<std::string_view> message_names;
  for (const GameDefinition* game : games_) {
    filter.max_bytes = std::max(filter.max_bytes, game->protocol->max_message_bytes);
    filter.server_name +=
        fmt::format("{} {}", filter.server_name.empty() ? "a server of" : " or", game->title);
    message_names.insert(game->protocol->message_name);
  }
  filter.message_name = fmt::to_string(fmt::join(message_names, " or "));
  client_.emplace(
      *dialer_, url_, std::move(filter),
      net::ClientEvents{
          .on_message = [this](Message message, bool newer) { guarded([&] { on_message(message, newer); }); },
          .on_end = [this](const net::Ending& ending) { on_end(ending); },
      });
}

bool Session::accepts(Message message) {
  if (game_ == nullptr) game_ = guess_game(games_, message).game;
  return game_ != nullptr && game_->protocol->accepts(message);
}

void Session::on_message(Message message, bool newer_waiting) {
  ++report_.frames;
  client_->limit_messages(game_->protocol->max_message_bytes);
  if (!std::exchange(joined_, true)) events_.on_joined();
  bot_->observe(message);
  if (bot_->status().lost_seat)
    return reclaim_seat({net::Ending::Kind::kFailed, "it made this player a spectator"});
  drop_.reset();
  if (!newer_waiting && !bot_->status().error) answer();
  pass_on_status();
}

void Session::answer() {
  const Action action = bot_->act();
  if (!client_) return;
  game_->protocol->encode(action, [this](std::string packet) { client_->send(std::move(packet)); });
  ++report_.answered;
}

void Session::pass_on_status() {
  const BotStatus& status = bot_->status();
  report_.games = earlier_games_ + status.games_finished;
  if (status.activity != activity_) {
    activity_ = status.activity;
    if (!activity_.empty() && spoken_until_ < report_.frames + kLinesInHand * kFramesPerLine) {
      spoken_until_ = std::max(spoken_until_, report_.frames) + kFramesPerLine;
      events_.on_activity(activity_);
    }
  }
  if (status.warning != warning_) {
    warning_ = status.warning;
    if (!warning_.empty()) events_.on_warning(warning_);
  }
  if (status.error) return finish(status.error);
  if (has_played_enough() && !status.must_stay) return stop();
  const bool between_games = hosted_ && status.games_finished > 0 && !status.in_game;
  report_.idle_since = between_games ? std::optional(net::Clock::now()) : std::nullopt;
  if (between_games) return timer_.after(settings_.hosted_silence, [this] { stop(); });
  timer_.cancel();
}

void Session::on_end(const net::Ending& ending) {
  const bool is_closed = ending.kind == net::Ending::Kind::kClosed;
  const bool wants_seat =
      is_closed && game_->seat_kept_ticks > 0 && (bot_->status().in_game || report_.games == 0);
  if (drop_ || wants_seat) return reclaim_seat(ending);
  if (!is_closed) return retry_or_give_up(ending);
  conclude(ending);
}

void Session::conclude(const net::Ending& ending) {
  loss_ = judge(ending);
  // Only if asked: whoever comes back during a game is only a spectator.
  if (settings_.rejoin && !has_played_enough()) return rejoin(ending.cause);
  finish(loss_);
}

// The bot is kept, with all that it knows. Until the server has seen the old socket close, it may refuse the
// new one or make it a spectator, so every failure is worth another try.
void Session::reclaim_seat(const net::Ending& ending) {
  const auto now = net::Clock::now();
  if (!drop_) {
    drop_ = ending;
    give_up_at_ = now + std::chrono::milliseconds(game_->seat_kept_ticks * 1000 / kTicksPerSecond);
    back_off_ = kFirstBackOff;
    if (++drops_ <= kRejoinsTold)
      events_.on_warning(fmt::format("{}: {}; reconnecting", url_.server(), ending.cause));
  }
  client_.reset();
  const bool server_has_finished = ending.kind == net::Ending::Kind::kNotUp && bot_->status().game_may_end;
  if (now >= give_up_at_ || server_has_finished) return conclude(*std::exchange(drop_, std::nullopt));
  timer_.after(back_off_, [this] { connect(); });
  back_off_ = std::min(2 * back_off_, kLongestReclaimBackOff);
}

// Nothing if that is how a match may end.
std::optional<Error> Session::judge(const net::Ending& ending) {
  const BotStatus& status = bot_->status();
  if (!status.in_game) {
    if (report_.games > 0) return std::nullopt;
    return lose(ending.cause + " before this player had a game");
  }
  // A host ends its game by closing.
  const bool host_left = hosted_ && ending.sign == net::Ending::Sign::kHungUp;
  if (!status.game_may_end && !host_left)
    return lose(ending.cause + " in the middle of a game, which forfeits it");
  events_.on_warning(fmt::format("{}: {} with no game-over screen; taking the game as finished, as {}",
                                 url_.server(), ending.cause,
                                 status.game_may_end ? "it was about to be" : "this is a hosted seat"));
  ++report_.games;
  return std::nullopt;
}

// A host may end its episode at any moment, and fails the episode if a player then exits with an error.
std::optional<Error> Session::lose(const std::string& cause) {
  if (!hosted_) return fault(cause + "; see the server's log");
  events_.on_warning(fmt::format("{}: {}; taking the episode as over", url_.server(), cause));
  return std::nullopt;
}

void Session::rejoin(const std::string& cause) {
  const bool forfeited = loss_ && bot_->status().in_game;
  ++rejoins_;
  if (rejoins_ <= kRejoinsTold || rejoins_ % kRejoinsPerLine == 0) {
    events_.on_warning(fmt::format("{}: {}{}; rejoining for the next game (time {})", url_.server(), cause,
                                   forfeited ? " in the middle of a game, which forfeits it" : "", rejoins_));
  }
  if (report_.games > earlier_games_) vain_connections_ = 0;
  const auto pause = settings_.rejoin_pause * (1 << std::min(vain_connections_++, kMostDoublings));
  joined_ = false;
  report_.idle_since.reset();
  earlier_games_ = report_.games;
  activity_.clear();
  bot_.reset();  // Its log ends here.
  timer_.after(pause, [this] { begin(); });
}

void Session::retry_or_give_up(const net::Ending& ending) {
  const bool absent = ending.kind == net::Ending::Kind::kNotUp;
  // A host's name or port for its server may come after the player does, and a server may be slow to free a
  // name.
  const bool may_mend = absent ||
                        (hosted_ && (ending.unanswered || ending.sign == net::Ending::Sign::kUnknownHost)) ||
                        (rejoins_ > 0 && ending.sign != net::Ending::Sign::kNone);
  const auto now = net::Clock::now();
  if (may_mend && now < give_up_at_) {
    events_.on_waiting(absent ? ending.cause : ending.cause.substr(0, ending.cause.rfind(';')));
    timer_.at(std::min(now + back_off_, give_up_at_), [this] { connect(); });
    back_off_ = std::min(2 * back_off_, kLongestBackOff);
  } else if (hosted_ && ending.sign == net::Ending::Sign::kHungUp && !ending.unanswered) {
    // The server let it in. Some servers send no frame until every seat is taken.
    finish(lose("it closed the connection before it sent a frame"));
  } else if (!absent) {
    finish(fault(ending.cause));
  } else if (rejoins_ > 0) {
    finish(loss_);
  } else {
    finish(fault(
        fmt::format("no server there after {:g} s ({}); start it, check the host and port, or raise --wait",
                    std::chrono::duration<double>(settings_.wait).count(), ending.cause)));
  }
}

Error Session::fault(const std::string& cause_and_fix) const {
  return failure("{}: {}", url_.server(), cause_and_fix).value();
}

void Session::finish(std::optional<Error> error) {
  if (std::exchange(done_, true)) return;
  report_.error = std::move(error);
  timer_.cancel();
  client_.reset();
  events_.on_done();
}

}  // namespace crewpilot::client
