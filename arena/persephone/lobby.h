// Who sits where on a server of Persephone's Escape, in free play or in a tournament.
#pragma once

#include <map>

#include "arena/any_match.h"
#include "arena/persephone/game.h"
#include "arena/persephone/renderer.h"

namespace crewpilot::persephone {

class GameLobby final : public arena::Lobby {
 public:
  GameLobby(const Config& config, arena::LobbyEvents events);

  [[nodiscard]] std::string_view title() const override { return "Persephone's Escape"; }
  Result<void> admit(arena::ClientId id, const arena::JoinRequest& request) override;
  void remove(arena::ClientId id) override;
  void hold(arena::ClientId id, Buttons buttons) override;
  void chat(arena::ClientId id, std::string_view text) override;
  // Here it only lets go of the guest's buttons, as if they had been up on the last tick too.
  void restart(arena::ClientId id) override;

  // A guest gets no frame until it is seated.
  Result<void> tick(const Outlet& outlet) override;
  // After a tournament's one game, or maxGames of free play.
  [[nodiscard]] bool over() const override { return over_; }

 private:
  using Seat = std::optional<arena::ClientId>;

  [[nodiscard]] int player_of(arena::ClientId id) const;  // Nobody if it is not seated.
  Result<void> claim_slot(arena::ClientId id, const arena::JoinRequest& request);
  void seat_tournament();
  void seat_free_play();
  void narrate(Phase before) const;

  arena::LobbyEvents events_;
  Game game_;
  Renderer renderer_;
  std::map<arena::ClientId, std::string> names_;  // Of all guests, in the order they came.
  // By player. One whose guest has gone stands idle until its slot reconnects, or until the next lobby.
  std::vector<Seat> seats_;
  std::vector<arena::ClientId> replaced_;  // By a newer connection to their slot.
  int games_finished_ = 0;
  bool over_ = false;
};

}  // namespace crewpilot::persephone
