#include "engine/play/human_player.h"

namespace crewpilot::engine {

HumanPlayer::HumanPlayer(review::SeatWindow& window, const GameDefinition& game, std::unique_ptr<Bot> watcher)
    : window_(window), watcher_(std::move(watcher)) {
  window_.begin(game);
}

void HumanPlayer::observe(Message message) {
  was_watched_ = !watcher_->status().error;
  if (was_watched_) {
    watcher_->observe(message);
    status_ = watcher_->status();
  }
  // A person can read frames that the watcher cannot. Any ending may then be the game's own.
  if (status_.error) {
    status_ = {
        .activity = "playing",
        .games_finished = status_.games_finished,
        .in_game = true,
        .game_may_end = true,
        .warning = "you can play on, but games are not counted or described: " + status_.error->message};
  }
  window_.show(message, status_.activity);
}

void HumanPlayer::describe(record::Entry& entry) {
  if (was_watched_) watcher_->describe(entry);
  entry.tick.mind.stage = "human";
  entry.tick.mind.reason = "a person is at the keyboard";
}

}  // namespace crewpilot::engine
