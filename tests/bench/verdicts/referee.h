// Plays whole games of Among Them, and checks each ballot against what the policy chose and the true roles.
#pragma once

#include "arena/among_them/config.h"
#include "bot/among_them/deduction/imposter_posterior.h"
#include "maps/map.h"
#include "selfplay/game_runner.h"

namespace crewpilot::test {

struct Verdicts {
  // Of the probabilities that the crew gave when a vote ended, those in one fifth of the range.
  struct Bin {
    double said = 0;
    int guilty = 0, count = 0;
  };

  int games = 0, crew_wins = 0, kills = 0, ticks = 0;
  int meetings = 0, meetings_with_votes = 0, ejections = 0, crew_ejected = 0;
  int crew_ballots = 0, crew_votes = 0, hits = 0;  // A vote is a ballot against a player.
  int ballots = 0, missed = 0;                     // Of both sides.
  int unchosen_votes = 0;  // Against a player whom the policy had not picked when A was pressed.
  int stray_skips = 0;     // Likewise, and those cast by a press from the play screen.
  int votes_for_partners = 0;
  std::array<Bin, 5> bins;

  Verdicts& operator+=(const Verdicts& other);
};

struct RefereeSetup {
  SharedMap map;
  among_them::Config config;
  selfplay::LinkSettings link;
  std::string crew = "{}", imposters = "{}";  // Policies, as JSON.
};

Verdicts referee(const RefereeSetup& setup, std::uint64_t seed);

}  // namespace crewpilot::test
