#include "bot/client/game_detector.h"

namespace crewpilot::client {

// A first message may be of no game in particular, so the question stays open until a bot has understood one.
void GameDetector::observe(Message message) {
  if (!is_settled_) {
    const GameGuess guess = guess_game(games_, message);
    if (guess.game != nullptr && std::exchange(game_, guess.game) != guess.game) {
      made_ = nullptr;  // Its log ends before the next begins.
      made_ = make_(*game_);
    }
    // With no bot to read the messages, only time can settle it.
    is_settled_ = guess.is_sure || (!made_ && ++messages_ >= kTicksPerSecond);
  }
  if (!made_ && is_settled_) status_.error = made_.error();
  if (player() != nullptr) player()->observe(message);
  is_settled_ = is_settled_ || !status().activity.empty();
}

}  // namespace crewpilot::client
