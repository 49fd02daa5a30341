// Casts a ballot on the vote screen, in time.
#pragma once

#include "bot/among_them/control/vote_cursor.h"
#include "bot/among_them/policy.h"
#include "game/bot.h"

namespace crewpilot::among_them {

// One voter serves one meeting.
class Voter {
 public:
  explicit Voter(const BotSettings& settings) : settings_(settings), cursor_(settings.nav) {}

  Action act(const Ballot& ballot, const VoteCursor::Tick& now);

 private:
  [[nodiscard]] int ticks_left(const VoteCursor::Tick& now) const;
  Buttons cast(const Ballot& ballot, const VoteCursor::Tick& now);

  BotSettings settings_;
  VoteCursor cursor_;
  std::optional<int> opened_at_;
  Fraction first_timer_;
  std::string said_;
  std::optional<int> said_at_;
};

}  // namespace crewpilot::among_them
