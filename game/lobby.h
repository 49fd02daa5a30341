// The game's side of a server: it admits clients, seats them, and runs game after game. It has no sockets and
// no clock.
#pragma once

#include <functional>

#include "base/result.h"
#include "game/simulation.h"

namespace crewpilot {

using ClientId = std::uint64_t;

// The query fields of /player, as typed. An empty one was not given.
struct JoinRequest {
  std::string name, slot, token;
  friend bool operator==(const JoinRequest&, const JoinRequest&) = default;
};

struct LobbyEvents {
  Notify on_progress;
  std::function<Result<void>(const GameResult&)> on_result;  // An error stops the server.
};

class Lobby {
 public:
  struct Connections {
    std::function<void(ClientId, Message)> send;
    std::function<void(ClientId)> drop;
  };

  virtual ~Lobby() = default;

  // These take effect on the next tick. An error is the reason to give the client that is refused.
  virtual Result<void> admit(ClientId id, const JoinRequest& request) = 0;
  virtual void remove(ClientId id) = 0;
  virtual void hold(ClientId id, Buttons buttons) = 0;
  virtual void chat(ClientId /*id*/, std::string_view /*text*/) {}
  virtual void restart(ClientId /*id*/) {}
  virtual void draw(ClientId /*id*/, std::string_view /*drawing*/) {}
  virtual void ready(ClientId /*id*/) {}

  // Whether the players have all asked for the next tick to come now.
  [[nodiscard]] virtual bool is_ready() const { return false; }
  // Whether ticks are using up someone's time to connect.
  [[nodiscard]] virtual bool awaits_player() const { return false; }

  // Steps the game, and sends each client at most one message.
  virtual Result<void> tick(const Connections& connections) = 0;
  // Whether the server should close.
  [[nodiscard]] virtual bool over() const = 0;
};

}  // namespace crewpilot
