// Adds to a simulation's account what our own bots believed as they voted.
#pragma once

#include "game/account.h"
#include "game/bot.h"
#include "game/simulation.h"

namespace crewpilot::selfplay {

// Whether a kind of evidence is only what others said, or how they voted.
bool is_hearsay(std::string_view kind);

// Fills in a vote from the mind of its voter. `players` is as in an Account. Only a voter of the first team
// has suspicions.
void add_beliefs(const record::Mind& mind, const std::vector<std::string>& players, Side team,
                 Account::Vote& vote);

// A faked task shows in no true state. So where a voter's mind is not known, and it saw nothing graver, this
// takes its word for one.
void add_claims(Account& account);

class AccountKeeper {
 public:
  explicit AccountKeeper(const Simulation& simulation);
  ~AccountKeeper();
  AccountKeeper(const AccountKeeper&) = delete;
  AccountKeeper& operator=(const AccountKeeper&) = delete;

  // Call it after each step, before the bots are shown that step.
  void note(const std::function<const Bot&(int seat)>& bot_in);
  // Of a game that is over. It has no chat, which would be most of its bytes. If the simulation does not say
  // where the time went, that is told from the players' positions.
  [[nodiscard]] Account account(const std::vector<Side>& teams) const;

 private:
  struct Seat {
    WorldPos position;
    int moving = 0, still = 0;
  };

  const Simulation& simulation_;
  std::vector<Seat> seats_;
  std::vector<record::Mind> minds_;          // One for each vote, in order.
  std::size_t meeting_ = 0, next_vote_ = 0;  // The first vote that has none yet.
  int frames_ = 0;
  std::optional<int> start_;
};

}  // namespace crewpilot::selfplay
