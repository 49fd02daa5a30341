// What the server asks of a game: game after game for whoever comes, with no sockets and no clock.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "game/bitscreen/frame.h"
#include "game/buttons.h"

namespace crewpilot::arena {

using ClientId = std::uint64_t;

// The query fields of /player, as typed. An empty one was not given.
struct JoinRequest {
  std::string name, slot, token;
};

struct LobbyEvents {
  std::function<void(const std::string& line)> on_progress;
  // One line of JSON for each finished game. An error ends the match.
  std::function<Result<void>(const std::string& line)> on_result;
};

class Lobby {
 public:
  // What one tick asks of the connections.
  struct Outlet {
    std::function<void(ClientId, const Frame&)> send;
    std::function<void(ClientId)> drop;
  };

  virtual ~Lobby() = default;

  // The game's name, for whoever asks the server for a page.
  [[nodiscard]] virtual std::string_view title() const = 0;

  // These go into the next tick. The error is the reason for a refusal.
  virtual Result<void> admit(ClientId id, const JoinRequest& request) = 0;
  virtual void remove(ClientId id) = 0;
  virtual void hold(ClientId id, Buttons buttons) = 0;
  virtual void chat(ClientId id, std::string_view text) = 0;
  // The guest sent mask 255.
  virtual void restart(ClientId id) = 0;

  // Steps the game, and gives each guest at most one frame.
  virtual Result<void> tick(const Outlet& outlet) = 0;
  // The server then closes.
  [[nodiscard]] virtual bool over() const = 0;
};

}  // namespace crewpilot::arena
