// Frees a mover that is stuck on the way to one goal, and decides when to give that goal up.
#pragma once

#include <array>
#include <climits>

#include "nav/steering/motion_controller.h"

namespace crewpilot {

// Detects a mover that is frozen, cycling between a few positions, or getting no closer to its goal.
class StuckDetector {
 public:
  enum class Verdict { kFine, kFrozen, kCycling, kNoCloser };

  // For each tick on which the mover tries to move. `remaining` is the distance left along its route.
  Verdict check(WorldPos position, int remaining, int delay, const NavSettings& settings);
  // For a tick on which the mover stands on purpose: forgets the recent positions.
  void pause() { seen_ = 0; }
  // For a route that has grown longer: forgets the least distance so far.
  void start_over() { closest_ = INT_MAX; }

 private:
  static constexpr int kLongestPeriod = 4;

  std::array<WorldPos, kLongestPeriod> recent_{};  // The newest first.
  std::array<int, kLongestPeriod> repeats_{};      // Ticks in a row that matched, for each period.
  int seen_ = 0;
  int closest_ = INT_MAX;
  int no_closer_for_ = 0;
};

class Recovery {
 public:
  // Before the controllers, on each tick of walking. It answers while it is steering, or to give up.
  std::optional<Steering> take_over(const NavContext& now);
  // After a controller: returns `direction`, unless the mover is stuck. `remaining` is the pixels left to go.
  Steering check(const NavContext& now, Offset direction, int remaining);

  void pause() { detector_.pause(); }
  void restart_deadline() { idle_ticks_ = 0; }
  // A new route is `length` pixels long for a good reason, so measure progress from there.
  void allow_detour(int length);

  // Where the mover has been stuck. The next plan keeps away from these.
  [[nodiscard]] const std::vector<Danger>& trouble_spots() const { return trouble_spots_; }
  [[nodiscard]] bool has_had_trouble() const { return failures_ > 0 || !trouble_spots_.empty(); }
  // Whether the next plan should go round the bodies that are walking, as well as those that stand.
  [[nodiscard]] bool avoids_walkers() const;

 private:
  struct Sidestep {
    Offset direction;
    WorldPos from;
    int until = 0;  // A tick.
  };

  Steering escalate(const NavContext& now, StuckDetector::Verdict verdict, Offset pushing);
  Steering give_way(const NavContext& now, Offset pushing);
  Steering sidestep(const NavContext& now, Offset direction);
  bool has_stood(WorldPos here, int ticks);

  StuckDetector detector_;
  std::optional<Sidestep> sidestep_;
  std::vector<Danger> trouble_spots_;
  int closest_ = INT_MAX;  // The least distance that has been left along a route.
  int idle_ticks_ = 0;     // Since that last fell.
  int failures_ = 0, walls_learned_ = 0, detours_ = 0;

  // For a solid mover.
  WorldPos stood_at_;
  int stood_ticks_ = 0;
  int shoves_ = 0;        // How often a body has stopped it.
  int failed_exits_ = 0;  // How many ways out of an obstacle it has tried in vain.
};

}  // namespace crewpilot
