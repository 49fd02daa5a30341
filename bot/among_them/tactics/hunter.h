// Chooses a victim, is beside them when the cooldown ends, and strikes.
#pragma once

#include "bot/among_them/tactics/destination_predictor.h"

namespace crewpilot::among_them {

class Hunter {
 public:
  // Nothing if there is nobody worth following. With a reason to strike `openly`, witnesses do not stop it.
  std::optional<Intent> pursue(const Situation& now, int cooldown_left, std::string_view openly);
  void rest() {
    victim_.reset();
    predictor_.forget();
  }

  // Whom it last struck at, and where. The body itself may be hidden under the killer.
  [[nodiscard]] std::optional<Figure> last_struck() const { return last_struck_; }

  // Whether a living player who may be crew, other than `except`, has `p` in sight.
  [[nodiscard]] bool is_watched(const Situation& now, WorldPos p, std::optional<Color> except = {}) const;
  // Known from the role reveal, or from a kill that had no effect.
  [[nodiscard]] bool is_teammate(const Beliefs& beliefs, Color color) const {
    return beliefs.people[color].teammate || unkillable_[color];
  }

 private:
  [[nodiscard]] bool is_prey(const Situation& now, Color color) const;
  [[nodiscard]] bool is_partners(const Situation& now, WorldPos prey) const;
  [[nodiscard]] bool can_reach(const Situation& now) const;
  [[nodiscard]] Goal goal_beside(const Situation& now, bool must_wait) const;
  void choose_victim(const Situation& now);
  void note_miss(const Situation& now);

  std::optional<Color> victim_;
  std::optional<Figure> last_struck_;
  DestinationPredictor predictor_;
  Scores scores_;
  int chosen_at_ = 0;
  int close_since_ = 0;      // When the victim was last too far for a kill to be certain.
  int judged_press_ = 0;     // The last one whose effect it has looked for.
  int ticks_on_button_ = 0;  // The victim's.
  int misses_ = 0;           // From close by, at this victim.
  int closing_range_ = 8;
  std::array<int, kColorCount> left_alone_until_{};
  std::array<bool, kColorCount> unkillable_{};
};

}  // namespace crewpilot::among_them
