// Who sits where on a server of Persephone's Escape, in free play or in a tournament.
#pragma once

#include <map>

#include "arena/overview.h"
#include "arena/persephone/game.h"
#include "arena/persephone/renderer.h"
#include "game/lobby.h"

namespace crewpilot::persephone {

class GameLobby final : public Lobby, public arena::Watchable {
 public:
  GameLobby(const Config& config, LobbyEvents events);

  Result<void> admit(ClientId id, const JoinRequest& request) override;
  void remove(ClientId id) override;
  void hold(ClientId id, Buttons buttons) override;
  void chat(ClientId id, std::string_view text) override;
  // Here it only lets go of the client's buttons, as if they had been up on the last tick too.
  void restart(ClientId id) override;

  // A client gets no frame until it is seated.
  Result<void> tick(const Connections& connections) override;
  // After a tournament's one game, or maxGames of free play.
  [[nodiscard]] bool over() const override { return over_; }
  arena::Overview overview() override;

 private:
  using Seat = std::optional<ClientId>;

  [[nodiscard]] int player_of(ClientId id) const;  // Nobody if it is not seated.
  Result<void> claim_slot(ClientId id, const JoinRequest& request);
  void seat_tournament();
  void seat_free_play();
  void narrate(Phase before) const;

  LobbyEvents events_;
  Game game_;
  Renderer renderer_;
  std::map<ClientId, std::string> names_;  // Of all clients, in the order they came.
  // By player. One whose client has gone stands idle until its slot reconnects, or until the next lobby.
  std::vector<Seat> seats_;
  std::vector<ClientId> replaced_;  // By a newer connection to their slot.
  SharedMap rooms_;                 // For the overview,
  std::vector<Rect> blocked_;       // and the obstacles that it was made with.
  int games_finished_ = 0;
  bool over_ = false;
};

}  // namespace crewpilot::persephone
