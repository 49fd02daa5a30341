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
  // A ballot that is not final waits for a quarter of the meeting; or, while this holds, for three quarters.
  void be_patient(bool is_patient) { is_patient_ = is_patient; }

 private:
  [[nodiscard]] int ticks_left(const VoteCursor::Tick& now) const;
  Buttons cast(const Ballot& ballot, const VoteCursor::Tick& now);

  BotSettings settings_;
  VoteCursor cursor_;
  std::optional<int> opened_at_;
  Fraction first_timer_;
  std::string said_;
  std::optional<int> said_at_;
  bool is_patient_ = false;
};

}  // namespace crewpilot::among_them
