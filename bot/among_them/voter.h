// Casts a ballot on the vote screen, in time.
#pragma once

#include "bot/among_them/policy.h"
#include "bot/bot.h"
#include "nav/menu_driver.h"

namespace crewpilot::among_them {

// One voter serves one meeting.
class Voter {
 public:
  explicit Voter(const BotSettings& settings);

  Action act(const Ballot& ballot, const VoteView& view, int tick, int delay);

 private:
  [[nodiscard]] int choose(const Ballot& ballot, const VoteView& view, const Menu& menu) const;

  BotSettings settings_;
  Menu menu_;
  MenuDriver driver_;
  std::string said_;
  std::optional<int> said_at_;
};

}  // namespace crewpilot::among_them
