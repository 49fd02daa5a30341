#include "bot/client/status_line.h"

namespace crewpilot::client {

std::string StatusLine::take(const std::deque<Session>& sessions) {
  skipped_.resize(sessions.size());
  int in_game = 0, locked = 0, stuck = 0, late = 0, waiting = 0, connecting = 0, finished = 0, failed = 0;
  for (std::size_t index = 0; index < sessions.size(); ++index) {
    const SessionReport& report = sessions[index].report();
    const BotStatus* bot = sessions[index].bot_status();
    if (sessions[index].done()) {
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
  std::string line = fmt::format("{} bot{}: {} in a game ({} locked, {} stuck), {} late", sessions.size(),
                                 sessions.size() == 1 ? "" : "s", in_game, locked, stuck, late);
  for (const auto& [count, word] : {std::pair{waiting, "waiting"},
                                    {connecting, "connecting"},
                                    {finished, "finished"},
                                    {failed, "failed"}}) {
    if (count > 0) line += fmt::format(", {} {}", count, word);
  }
  return line;
}

}  // namespace crewpilot::client
