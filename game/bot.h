// A player, as a server or the arena sees it.
#pragma once

#include <optional>
#include <string>

#include "base/result.h"
#include "game/bitscreen/frame.h"
#include "game/message.h"

namespace crewpilot {

// How a bot is getting on, for whoever runs it.
struct BotStatus {
  // What it is doing, in a few words that change only a few times a game: "waiting in the lobby".
  std::string activity;
  int games_finished = 0;
  bool in_game = false;  // From the deal until the game-over screen.
  // The next tick could end the game, as with one task left. The real server often exits after its last game
  // without sending the game-over frame, and only this tells that from a crash.
  bool game_may_end = false;
  bool locked = false;  // On the newest play frame it knew where it was. Other screens leave this alone.
  bool stuck = false;   // It is trying to move, and is having to work itself free.
  // Something that the user should be told once; it plays on as well as it can.
  std::string warning;
  // Set when it cannot play at all, as when none of the screens is drawn with the art that it has.
  std::optional<Error> error;
};

// A bot is a function of its seed, settings, map and the sequence of these calls. It has no clock or socket.
class Bot {
 public:
  virtual ~Bot() = default;

  // Every frame is observed, in order.
  virtual void observe(const Frame& frame) = 0;
  // The answer to the newest frame. It is skipped for a frame when a newer one is already waiting, and the
  // bot then takes its last buttons to be still held.
  virtual Action act() = 0;
  [[nodiscard]] virtual const BotStatus& status() const = 0;
};

}  // namespace crewpilot
