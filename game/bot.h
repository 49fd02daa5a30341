// A player, as a server or the arena sees it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/result.h"
#include "game/message.h"

namespace crewpilot {
namespace record {
struct Entry;
struct Mind;
}  // namespace record

// How a bot is getting on, for whoever runs it.
struct BotStatus {
  // What it is doing, in a few words that change only a few times a game: "waiting in the lobby".
  std::string activity;
  int games_finished = 0;
  bool in_game = false;  // From the deal until the game-over screen.
  // The next tick could end the game, as with one task left. The real server often exits after its last game
  // without sending the game-over frame, and only this tells that from a crash.
  bool game_may_end = false;
  bool lost_seat = false;  // It was in this game, but its new connection has been made a spectator.
  bool must_stay = false;  // To leave now would spoil the results of the game that has just ended.
  bool locked = false;     // On the newest play frame it knew where it was. Other screens leave this alone.
  bool stuck = false;      // It is trying to move, and is having to work itself free.
  // Something that the user should be told once; it plays on as well as it can.
  std::string warning;
  // Set when it cannot play at all, as when none of the screens is drawn with the art that it has.
  std::optional<Error> error;
};

// A bot is a function of its seed, settings, map and the sequence of these calls. It has no clock or socket.
class Bot {
 public:
  virtual ~Bot() = default;

  // Gets every message that the game's protocol accepts, in order. The bytes last only for the call.
  virtual void observe(Message message) = 0;
  // The answer to the newest message. It is skipped when a newer message is already waiting, and the bot then
  // takes its last buttons to be still held.
  virtual Action act() = 0;
  [[nodiscard]] virtual const BotStatus& status() const = 0;
  // False promises that Simulation::brief_view() would do as well for its next message as the whole one.
  [[nodiscard]] virtual bool needs_whole_view() const { return true; }

  // While a log is kept, this is called once for each message, after any act(). It adds what the bot
  // believes, wants and has seen happen. It must not change how the bot plays.
  virtual void describe(record::Entry& /*entry*/) {}
  // What it believes and wants now. It may be called at any time, log or no log.
  virtual void describe_mind(record::Mind& /*mind*/) const {}
  // What the newest message shows, as the line that `perceive` prints.
  [[nodiscard]] virtual std::string observation_json() const { return "{}"; }
};

using BotFactory = std::function<std::unique_ptr<Bot>(std::uint64_t seed)>;

}  // namespace crewpilot
