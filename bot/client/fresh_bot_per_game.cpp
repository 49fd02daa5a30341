#include "bot/client/fresh_bot_per_game.h"

#include "base/random.h"

namespace crewpilot {

FreshBotPerGame::FreshBotPerGame(MakeBot make, std::uint64_t seed, const Protocol& protocol)
    : make_(std::move(make)),
      seed_(seed),
      history_(protocol.make_history != nullptr ? protocol.make_history() : nullptr),
      bot_(make_(seed, game_)) {}

void FreshBotPerGame::observe(Message message) {
  if (history_) history_->add(message);
  StoredMessage summary;
  if (std::exchange(spent_, false)) {
    if (history_) message = summary = history_->summary();
    earlier_games_ = status_.games_finished;
    seed_ = Random(seed_).next();
    bot_.reset();
    bot_ = make_(seed_, ++game_);
    last_words_.reset();
    played_ = false;
  }
  bot_->observe(message);
  update_status();

  const BotStatus& now = bot_->status();
  if (now.games_finished > 0 && !last_words_) last_words_ = now.activity;
  // A game that is restarted goes straight back to the lobby.
  spent_ = last_words_ ? now.activity != *last_words_ : played_ && !now.in_game;
  played_ = played_ || now.in_game;
}

Action FreshBotPerGame::act() {
  Action action = bot_->act();
  update_status();
  return action;
}

void FreshBotPerGame::update_status() {
  status_ = bot_->status();
  status_.games_finished += earlier_games_;
}

}  // namespace crewpilot
