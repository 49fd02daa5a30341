// How a sparring player suspects, talks and votes.
#pragma once

#include "bot/among_them/policy.h"
#include "bot/among_them/sparring/temperament.h"
#include "bot/among_them/sparring/watchfulness.h"

namespace crewpilot::among_them {

class SparringVoter {
 public:
  // For each decision in play.
  void look(const Situation& now, const Temperament& self);
  Ballot vote(const Situation& now, const Temperament& self);

 private:
  [[nodiscard]] int score(Color color) const { return score_[color] + watchfulness_.score(color); }
  [[nodiscard]] std::optional<Color> by_score(const Situation& now) const;
  [[nodiscard]] std::optional<Color> own_suspect(const Situation& now, int score_needed) const;
  [[nodiscard]] std::optional<Color> choose(const Situation& now, const Temperament& self) const;
  [[nodiscard]] std::string line(const Situation& now, const Temperament& self) const;

  std::array<int, kColorCount> score_{};  // Suspicion, in points.
  Watchfulness watchfulness_;             // Only the notsus kind looks.
  ColorSet bodies_seen_ = 0;
  ColorSet reporters_ = 0;
  std::size_t clues_seen_ = 0;
  std::optional<Color> last_seen_;
  int meeting_ = -1;
  std::optional<Color> whim_;  // Anyone who is not on its side, drawn for each meeting.
};

}  // namespace crewpilot::among_them
