// The games that a program knows, and finding one by its name or by its messages.
#pragma once

#include "game/game_definition.h"

namespace crewpilot {

using GameList = std::vector<const GameDefinition*>;

// An empty name finds the default game. Null if there is none.
const GameDefinition* find_game(const GameList& games, std::string_view name);

struct GameGuess {
  const GameDefinition* game = nullptr;  // Null if no game's protocol accepts the message.
  bool is_sure = false;
};
// The first game that recognises the message, or else the first that it may be from.
GameGuess guess_game(const GameList& games, Message message);

}  // namespace crewpilot
