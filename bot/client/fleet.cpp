#include "bot/client/fleet.h"

#include <deque>
#include <set>

#include "base/files.h"

namespace crewpilot::client {
namespace {

// One server's worth. The activity of any more would bury everything else.
constexpr std::size_t kMostNarrated = 16;
// Bots tend to fail together. A failure is only worth a warning of its own if others outlive it by this long.
constexpr std::chrono::seconds kFailureDelay{2};

std::string label(const std::string& name, std::size_t index) {
  return name.empty() ? fmt::format("bot {}", index + 1) : printable(name);
}

class Fleet {
 public:
  Fleet(const FleetSettings& settings, const Reporter& reporter)
      : settings_(&settings),
        reporter_(&reporter),
        dialer_(loop_, settings.connection),
        failure_timer_(loop_),
        status_timer_(loop_),
        signals_(loop_, [this] { stop(); }) {}

  void add(const GameList& games, const Entrant& entrant, bool alone) {
    const std::string prefix = alone ? "" : label(entrant.name, sessions_.size()) + ": ";
    const std::string server = entrant.url.server();
    const bool narrated = sessions_.size() < kMostNarrated;
    SessionEvents events{
        .on_waiting =
            [this, server](const std::string& cause) {
              if (!is_new("waiting for " + server)) return;
              reporter_->progress(fmt::format("waiting up to {:g} s for {} ({})",
                                              std::chrono::duration<double>(settings_->session.wait).count(),
                                              server, cause));
            },
        .on_joined =
            [this, line = "connected to " + (alone ? entrant.url.shown() : server)] {
              if (is_new(line)) reporter_->progress(line);
            },
        .on_activity =
            [this, prefix, narrated](const std::string& activity) {
              if (narrated) reporter_->progress(prefix + activity);
            },
        .on_warning =
            [this](const std::string& warning) {
              if (is_new(warning)) reporter_->warn(warning);
            },
        .on_done = [this, index = sessions_.size()] { on_done(index); },
    };
    sessions_.emplace_back(loop_, dialer_, games, entrant, settings_->session, std::move(events));
    ++playing_;
  }

  std::vector<SessionReport> run(const BotFactory& make_bot) {
    if (settings_->status_interval.count() > 0) show_status_later();
    for (Session& session : sessions_) session.start(make_bot);
    if (playing_ > 0) loop_.run();
    std::vector<SessionReport> reports;
    reports.reserve(sessions_.size());
    for (const Session& session : sessions_) reports.push_back(session.report());
    return reports;
  }

 private:
  bool is_new(const std::string& line) { return said_.insert(line).second; }

  // "9 bots: 8 in a game (7 locked, 1 stuck), 2 late, 1 failed". A bot is late if it has skipped a frame
  // since the last call.
  std::string status_line() {
    skipped_.resize(sessions_.size());
    int in_game = 0, locked = 0, stuck = 0, late = 0, waiting = 0, connecting = 0, finished = 0, failed = 0;
    for (std::size_t index = 0; index < sessions_.size(); ++index) {
      const SessionReport& report = sessions_[index].report();
      const BotStatus* bot = sessions_[index].bot_status();
      if (sessions_[index].done()) {
        ++(report.error ? failed : finished);
      } else if (bot == nullptr) {
        ++connecting;
      } else {
        ++(bot->in_game ? in_game : waiting);
        if (bot->in_game && bot->locked) ++locked;
        if (bot->in_game && bot->stuck) ++stuck;
        const std::int64_t skipped = report.frames - report.answered;
        if (std::exchange(skipped_[index], skipped) < skipped) ++late;
      }
    }
    std::string line = fmt::format("{} bot{}: {} in a game ({} locked, {} stuck), {} late", sessions_.size(),
                                   sessions_.size() == 1 ? "" : "s", in_game, locked, stuck, late);
    for (const auto& [count, word] : {std::pair{waiting, "waiting"},
                                      {connecting, "connecting"},
                                      {finished, "finished"},
                                      {failed, "failed"}}) {
      if (count > 0) line += fmt::format(", {} {}", count, word);
    }
    return line;
  }

  void show_status_later() {
    status_timer_.after(settings_->status_interval, [this] {
      reporter_->progress(status_line());
      show_status_later();
    });
  }

  void stop() {
    for (Session& session : sessions_) session.stop();
    reporter_->progress("stopping");
  }

  void on_done(std::size_t index) {
    if (--playing_ == 0) {
      failure_timer_.cancel();
      status_timer_.cancel();
      signals_.cancel();
    } else if (sessions_[index].report().error) {
      failure_timer_.after(kFailureDelay, [this] { warn_of_failures(); });
    }
  }

  void warn_of_failures() {
    for (std::size_t index = 0; index < sessions_.size(); ++index) {
      const SessionReport& report = sessions_[index].report();
      if (report.error && is_new(report.error->message))
        reporter_->warn(
            fmt::format("playing on without {}: {}", label(report.name, index), report.error->message));
    }
  }

  const FleetSettings* settings_;
  const Reporter* reporter_;
  net::EventLoop loop_;
  net::Dialer dialer_;
  net::Timer failure_timer_, status_timer_;
  net::StopSignals signals_;
  std::deque<Session> sessions_;       // They must not move.
  std::vector<std::int64_t> skipped_;  // By session, as of the last status line.
  int playing_ = 0;
  std::set<std::string> said_;
};

}  // namespace

std::vector<SessionReport> run_fleet(const GameList& games, const std::vector<Entrant>& entrants,
                                     const BotFactory& make_bot, const FleetSettings& settings,
                                     const Reporter& reporter) {
  Fleet fleet(settings, reporter);
  for (const Entrant& entrant : entrants) fleet.add(games, entrant, entrants.size() == 1);
  return fleet.run(make_bot);
}

Result<void> verdict(const std::vector<SessionReport>& reports) {
  std::vector<Error> errors;
  for (const SessionReport& report : reports) {
    if (report.error) errors.push_back(*report.error);
  }
  if (errors.empty()) return {};
  Error error = errors.front();
  if (reports.size() > 1)
    error.message += fmt::format(" ({} of {} bots failed)", errors.size(), reports.size());
  return tl::unexpected(std::move(error));
}

}  // namespace crewpilot::client
