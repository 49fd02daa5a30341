#include "engine/play/play_bots.h"

#include "bot/client/game_detector.h"
#include "bot/policy_file.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::engine {

Result<void> PlayBots::prepare(const Context& context, const GameDefinition& game, const BotOptions& options,
                               Player& player) {
  const Result<MapList> maps = game.bots_need_maps ? load_candidates(options.map, options.no_map) : MapList{};
  if (!maps) return error_of(maps);
  player.make_bot = player.policy->bots_on(*maps);
  if (!game.bots_need_maps || options.learn.empty()) return {};
  return game.open_learner(options.learn, *maps, context.warn)
      .map([&](const std::shared_ptr<MapLearner>& learner) {
        player.learner = learner;
        player.make_bot = learner->bots_for(*player.policy);
      });
}

Result<PlayBots> PlayBots::load(const Context& context, const BotOptions& options) {
  const Result<const GameDefinition*> named = context.only_game(options.game);
  if (!named) return error_of(named);
  if (*named != nullptr && !(*named)->bots_need_maps && !options.learn.empty())
    return has_no_maps("--learn", **named);
  PlayBots bots;
  bots.games_ = *named != nullptr ? GameList{*named} : context.games;
  // The policy may be a pipe, which can be read only once.
  const Result<PolicyText> text = policy_text(bots.games_, options.policy);
  if (!text) return error_of(text);

  bool suits_any = false;
  for (const GameDefinition* game : bots.games_) {
    Player& player = bots.players_[game] = {parse_policy(*game, *text)};
    if (!player.policy) continue;
    suits_any = true;
    if (const Result<void> ready = prepare(context, *game, options, player); !ready) return error_of(ready);
  }
  if (suits_any) return bots;
  // The error to show is that of the game which the settings were written for.
  const auto meant = std::ranges::find_if(
      bots.games_, [&](const GameDefinition* game) { return has_settings_of(*game, *text); });
  return error_of(bots.players_.at(meant != bots.games_.end() ? *meant : bots.games_.front()).policy);
}

std::unique_ptr<Bot> PlayBots::bot_for(std::uint64_t seed, PlayRecording& recording) const {
  const auto make = [this, seed, &recording](const GameDefinition& game) -> Result<std::unique_ptr<Bot>> {
    const Player& player = players_.at(&game);
    if (!player.policy)
      return bad_input("the server plays {}: {}", game.title, player.policy.error().message);
    return recording.bot_for(seed, game, *player.policy, player.make_bot);
  };
  if (games_.size() == 1) return make(*games_.front()).value();
  return std::make_unique<client::GameDetector>(games_, make);
}

Result<void> PlayBots::finish() const {
  for (const auto& [game, player] : players_) {
    if (Result<void> saved = player.learner ? player.learner->finish() : Result<void>{}; !saved) return saved;
  }
  return {};
}

}  // namespace crewpilot::engine
