#include "game/game_list.h"

namespace crewpilot {

const GameDefinition* find_game(const GameList& games, std::string_view name) {
  const auto found = std::ranges::find_if(games, [&](const GameDefinition* game) {
    return name.empty() ? game->is_default : game->name == name;
  });
  return found != games.end() ? *found : nullptr;
}

GameGuess guess_game(const GameList& games, Message message) {
  GameGuess guess;
  for (const GameDefinition* game : games) {
    const Recognition match = game->protocol->accepts(message) ? game->recognises(message) : Recognition::kNo;
    if (match == Recognition::kYes) return {game, true};
    if (match == Recognition::kMaybe && guess.game == nullptr) guess.game = game;
  }
  return guess;
}

}  // namespace crewpilot
