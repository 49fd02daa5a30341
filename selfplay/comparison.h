// Which games it takes to compare two contestants, and what they show.
#pragma once

#include "selfplay/batch.h"
#include "selfplay/statistics/paired_test.h"

namespace crewpilot::selfplay {

struct ComparisonPlan {
  Setup field;                      // Its two teams fill the seats that are not under test.
  std::array<Contestant, 2> sides;  // A and B.
  std::vector<Side> roles;          // Those that the config deals to nobody are left out.
  bool one_seat = false;            // Rather than every seat of the role.
  bool independent = false;  // B's games have other seeds for their bots and links, though the same deals.
  std::uint64_t first_seed = 1;
  std::int64_t most_pairs = 1000;
  bool stops_early = true;
  TestSettings test;
};

struct RoleComparison {
  Side role;
  std::array<int, 2> setups;  // Of A's games and B's.
  PairedTest test;
  bool stopped = false;
  std::int64_t crashed_pairs = 0;                        // Left out of the test.
  std::array<std::int64_t, 2> crashes{}, late_frames{};  // In A's own seats, and in B's.
};

class Comparison {
 public:
  explicit Comparison(ComparisonPlan plan);

  // Playing it fills in this object, which must outlive it. A game that two pairs share is played once.
  [[nodiscard]] Batch batch();

  [[nodiscard]] const ComparisonPlan& plan() const { return plan_; }
  [[nodiscard]] const std::vector<RoleComparison>& roles() const { return roles_; }

 private:
  int setup_for(Side role, int side);
  void add_pair(RoleComparison& role);

  ComparisonPlan plan_;
  std::vector<Setup> setups_;
  std::vector<RoleComparison> roles_;
  std::vector<GameRecord> newest_;  // By setup.
};

}  // namespace crewpilot::selfplay
