// Learns the server's rules from what the frames show. A client is told none of them.
#pragma once

#include <climits>

#include "game/among_them/rules.h"
#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

// Times are in frames, which are fewer than ticks if some are lost on the way.
class RuleLearner {
 public:
  struct Span {
    int least = 0, most = INT_MAX / 2;
  };

  // For each play frame. `before` is the one before it, or blank.
  void update(const PlayView& before, const Observation& seen);
  // Call it for each new game. What was learned of the rules is kept.
  void forget_deal() { deal_ = {}; }
  // Someone was killed with nobody nearer than this.
  void note_kill_from(int distance) { kill_range_ = std::max(kill_range_, distance); }

  // `assumed`, corrected by what has been seen. `seated` is the number of players, if that is known.
  [[nodiscard]] Rules corrected(Rules assumed, std::optional<int> seated) const;
  // How long a task takes, from the bot's own progress. It is unbounded until the bot has worked on one.
  [[nodiscard]] Span task_frames() const { return task_frames_; }
  // Whether the picture has jumped further than one tick can explain, so that frames are being lost.
  [[nodiscard]] bool has_gaps() const { return longest_step_ > kUsualStep; }
  // The furthest that anyone may move between two frames.
  [[nodiscard]] int longest_step() const { return has_gaps() ? 3 * longest_step_ / 2 : kUsualStep; }

 private:
  static constexpr int kUsualStep = 6;  // In one tick at the league's speed, sliding included.

  struct Deal {
    std::optional<int> tasks;  // The whole crew's, before any was done.
    Span own_tasks;
    int frames = 0;
    bool has_worked = false;
  };

  void time_task(const PlayView& before, const PlayView& now);
  void measure_speed(const PlayView& before, const PlayView& now);
  void count_tasks(const Observation& seen);

  Deal deal_;
  Span task_frames_;
  int working_frames_ = 0, most_working_frames_ = 0;  // Spent on one task: the present one, and the longest.
  int longest_step_ = 0;
  WorldPos stride_from_;
  int stride_frames_ = 0, longest_stride_ = 0;
  int kill_range_ = 0;
};

}  // namespace crewpilot::among_them
