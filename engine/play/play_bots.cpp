#include "engine/play/play_bots.h"

#include "bot/client/game_detector.h"
#include "bot/policy_file.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::engine {

Result<void> PlayBots::prepare(const GameDefinition& game, Player& player) const {
  const Result<MapList> maps =
      game.bots_need_maps ? load_candidates(options_.map, options_.no_map) : MapList{};
  if (!maps) return error_of(maps);
  if (!maps->empty()) warm_fields(*maps->front());  // The likeliest.
  player.make_bot = player.policy->bots_on(*maps);
  if (!game.bots_need_maps || options_.learn.empty()) return {};
  return game.open_learner(options_.learn, *maps, warn_).map([&](const std::shared_ptr<MapLearner>& learner) {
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
  bots.options_ = options;
  bots.warn_ = context.warn;
  bots.games_ = *named != nullptr ? GameList{*named} : context.games;
  // The policy may be a pipe, which can be read only once.
  const Result<PolicyText> text = policy_text(bots.games_, options.policy, Venue::kLive);
  if (!text) return error_of(text);

  bool suits_any = false;
  for (const GameDefinition* game : bots.games_) {
    Player& player = bots.players_[game] = {parse_policy(*game, *text)};
    if (!player.policy) continue;
    suits_any = true;
    // A file that the user named is checked now. Otherwise no map is loaded for a game that is not played.
    if (*named == nullptr && options.map.empty() && options.learn.empty()) continue;
    if (const Result<void> ready = bots.prepare(*game, player); !ready) return error_of(ready);
  }
  if (suits_any) return bots;
  // The error to show is that of the game which the settings were written for.
  const auto meant = std::ranges::find_if(
      bots.games_, [&](const GameDefinition* game) { return has_settings_of(*game, *text); });
  return error_of(bots.players_.at(meant != bots.games_.end() ? *meant : bots.games_.front()).policy);
}

std::unique_ptr<Bot> PlayBots::bot_for(std::uint64_t seed, PlayRecording& recording) {
  const auto make = [this, seed, &recording](const GameDefinition& game) -> Result<std::unique_ptr<Bot>> {
    Player& player = players_.at(&game);
    if (!player.policy)
      return bad_input("the server plays {}: {}", game.title, player.policy.error().message);
    if (const Result<void> ready = player.make_bot ? Result<void>() : prepare(game, player); !ready)
      return error_of(ready);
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
