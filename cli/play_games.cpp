#include "cli/play_games.h"

#include "bot/either_game.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::cli {
namespace {

bool is_unknown_setting(const Error& error) {
  return error.message.find("there is no setting") != std::string::npos;
}

}  // namespace

Result<PlayGames> PlayGames::load(const std::string& game, const BotRecipe& recipe,
                                  const ShipBots& make_factory) {
  // The policy may be a pipe, which can be read only once.
  const bool is_name = recipe.policy.find_first_of("./{[") == std::string::npos;
  const Result<PolicyText> text = is_name ? PolicyText{} : policy_text(recipe.policy, bad_input("no name"));
  if (!text) return error_of(text);
  const auto for_ship =
      is_name ? among_them::load_policy(recipe.policy) : among_them::parse_policy(text->json, text->origin);
  const auto for_rooms =
      is_name ? persephone::load_policy(recipe.policy) : persephone::parse_policy(text->json, text->origin);
  if (game == "among-them" && !for_ship) return error_of(for_ship);
  if (game == "persephone" && !for_rooms) return error_of(for_rooms);
  if (!for_ship && !for_rooms) {
    const bool is_for_rooms = is_unknown_setting(for_ship.error()) && !is_unknown_setting(for_rooms.error());
    return is_for_rooms ? error_of(for_rooms) : error_of(for_ship);
  }

  PlayGames games;
  games.game_ = game;
  if (!for_ship) games.among_them_ = bad_input("the server plays Among Them: {}", for_ship.error().message);
  if (!for_rooms)
    games.persephone_ = bad_input("the server plays Persephone's Escape: {}", for_rooms.error().message);
  if (for_ship && game != "persephone") {
    games.among_them_ =
        load_candidates(recipe.map, recipe.no_map).and_then([&](const std::vector<SharedMap>& maps) {
          return make_factory ? make_factory(maps, *for_ship) : make_bot_factory(maps, *for_ship);
        });
    if (!games.among_them_) return error_of(games.among_them_);
    games.policies_.emplace_back(*for_ship);
  }
  if (for_rooms && game != "among-them") {
    games.persephone_ = make_bot_factory(*for_rooms);
    if (!games.persephone_) return error_of(games.persephone_);
    games.policies_.emplace_back(*for_rooms);
  }
  return games;
}

Result<PlayRecording> PlayGames::open_recording(const RecordingOptions& options,
                                                const std::vector<client::Entrant>& entrants) const {
  Result<PlayRecording> recording = PlayRecording::open(options, entrants, policies_.front());
  if (recording) recording->add_policy(policies_.back());
  return recording;
}

std::unique_ptr<Bot> PlayGames::bot_for(std::uint64_t seed, PlayRecording& recording) const {
  if (!game_.empty()) return recording.bot_for(seed, game_ == "persephone" ? *persephone_ : *among_them_);
  const auto maker = [&](const Result<BotFactory>& factory) {
    return [&recording, &factory, seed]() -> Result<std::unique_ptr<Bot>> {
      if (!factory) return error_of(factory);
      return recording.bot_for(seed, *factory);
    };
  };
  return std::make_unique<EitherGame>(maker(among_them_), maker(persephone_));
}

}  // namespace crewpilot::cli
