// Notes who keeps close to the bot, and who could have killed it and did not.
#pragma once

#include "bot/among_them/deduction/imposter_posterior.h"
#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

class CompanyWatcher {
 public:
  // For each play frame with a position. Make a new one for each round.
  void update(const PlayView& view, bool kills_may_be_ready, ImposterPosterior& posterior) {
    constexpr int kClose = 40;  // Pixels.
    constexpr int kTicksToTail = 200;
    constexpr int kTicksToStrike = 24;
    for (const auto& [color, position, ghost] : view.players) {
      if (!in_range(position, *view.position, kClose)) continue;
      if (++close_[color] == kTicksToTail) posterior.note(EvidenceKind::kTailed, color);
      if (kills_may_be_ready && view.players.size() == 1 && ++alone_[color] == kTicksToStrike)
        posterior.note(EvidenceKind::kSpared, color);
    }
  }

 private:
  std::array<int, kColorCount> close_{}, alone_{};  // Frames.
};

}  // namespace crewpilot::among_them
