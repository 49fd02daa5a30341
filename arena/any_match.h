// What the server asks of a game: game after game for whoever comes, with no sockets and no clock.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "game/buttons.h"
#include "game/frame.h"
#include "game/result.h"

namespace crewpilot::arena {

using GuestId = std::uint64_t;

// The query fields of /player, as typed. An empty one was not given.
struct Knock {
  std::string name, slot, token;
};

struct MatchEvents {
  std::function<void(const std::string& line)> on_progress;
  // One line of JSON for each finished game. An error ends the match.
  std::function<Result<void>(const std::string& line)> on_result;
};

class AnyMatch {
 public:
  // What one tick asks of the connections.
  struct Outlet {
    std::function<void(GuestId, const Frame&)> send;
    std::function<void(GuestId)> drop;
  };

  virtual ~AnyMatch() = default;

  // The game's name, for whoever asks the server for a page.
  [[nodiscard]] virtual std::string_view title() const = 0;

  // These go into the next tick. The error is the reason for a refusal.
  virtual Result<void> admit(GuestId id, const Knock& knock) = 0;
  virtual void remove(GuestId id) = 0;
  virtual void hold(GuestId id, Buttons buttons) = 0;
  virtual void chat(GuestId id, std::string_view text) = 0;
  // The guest sent mask 255.
  virtual void restart(GuestId id) = 0;

  // Steps the game, and gives each guest at most one frame.
  virtual Result<void> tick(const Outlet& outlet) = 0;
  // The server then closes.
  [[nodiscard]] virtual bool over() const = 0;
};

}  // namespace crewpilot::arena
