// One game being played, with every seat taken. It has no bots, sockets or clock: the caller steps it.
#pragma once

#include <optional>

#include "base/geometry.h"
#include "game/message.h"
#include "game/team.h"

namespace crewpilot {
struct Account;
namespace record {
struct Entry;
}

struct SeatAction {
  int seat = 0;
  Action action;
};

// Where the players really are. Results draw their heat maps from it, and no bot sees it.
struct Truth {
  struct Player {
    WorldPos position;
    bool alive = true;
    bool marked = false;  // On this tick it had the event that ResultsFormat::marked_heat names.
  };

  Rect bounds;
  int clock = 0;                // Ticks since the game began.
  bool in_play = false;         // Players can walk, as they cannot in a lobby or a menu that everyone shares.
  std::vector<Player> players;  // By seat.
};

struct GameResult {
  std::uint64_t seed = 0;
  Side outcome = kDraw;
  int ticks = 0;
  // A JSON object of arrays by seat: at least "scores", "win", and a 0 or 1 under each of the game's `roles`.
  std::string seats;
  std::vector<int> events;  // In the order of ResultsFormat::events.
  std::string totals;       // As `seats`, summed over a server's games so far. It may be empty.
};

class Simulation {
 public:
  virtual ~Simulation() = default;

  // The team that each seat will be dealt. It is for choosing bots, which must learn it from their messages.
  [[nodiscard]] virtual std::vector<Side> teams() const = 0;
  // Plays one tick. Every seat has at least one action, and more if delayed ones arrive together. They are in
  // the order of their arrival.
  virtual void step(std::span<const SeatAction> actions) = 0;
  // What the server would send that seat now. In an incremental stream, that is all that has changed since
  // the seat's last view, so leave a frame out by not asking for it. The bytes last until the next step, or
  // the seat's next view.
  virtual Message view(int seat) = 0;
  // In place of view(): it may leave out what the player already has or never reads, and may put off a costly
  // picture until the next whole view.
  virtual Message brief_view(int seat) { return view(seat); }
  [[nodiscard]] virtual const Truth& truth() const = 0;
  // Nothing until the game is over.
  [[nodiscard]] virtual std::optional<GameResult> result() const = 0;
  // What has decided the game so far. It may be null, or give only the ending.
  [[nodiscard]] virtual const Account* account() const { return nullptr; }

  // Adds the true state to the entry that a seat's log has for this tick.
  virtual void describe(int /*seat*/, record::Entry& /*entry*/) {}
};

}  // namespace crewpilot
