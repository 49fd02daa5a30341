#include "bot/either_game.h"

#include "perception/persephone/perceiver.h"

namespace crewpilot {

void EitherGame::become(const Maker& make) {
  bot_.reset();
  Result<std::unique_ptr<Bot>> made = make();
  if (made) {
    bot_ = *std::move(made);
  } else {
    status_.error = made.error();
  }
}

// A first frame may be of neither game, so the question stays open until some screen has been read.
void EitherGame::observe(const Frame& frame) {
  if (!is_settled_ && persephone::is_persephone_frame(frame)) {
    is_settled_ = true;
    become(persephone_);
  }
  if (!bot_ && !status_.error) {
    become(among_them_);
    // With no bot of its own there is nothing to read that game's screens, so only time can settle it.
    if (++frames_ < kTicksPerSecond) status_.error.reset();
  }
  if (bot_) bot_->observe(frame);
  is_settled_ = is_settled_ || !status().activity.empty();
}

}  // namespace crewpilot
