// Who sits where on a server of Persephone's Escape, in free play or in a tournament.
#pragma once

#include <map>

#include "arena/any_match.h"
#include "arena/persephone/game.h"
#include "arena/persephone/renderer.h"

namespace crewpilot::persephone {

class Match final : public arena::AnyMatch {
 public:
  Match(const Config& config, arena::MatchEvents events);

  [[nodiscard]] std::string_view title() const override { return "Persephone's Escape"; }
  Result<void> admit(arena::GuestId id, const arena::Knock& knock) override;
  void remove(arena::GuestId id) override;
  void hold(arena::GuestId id, Buttons buttons) override;
  void chat(arena::GuestId id, std::string_view text) override;
  // Here it only lets go of the guest's buttons, as if they had been up on the last tick too.
  void restart(arena::GuestId id) override;

  // A guest gets no frame until it is seated.
  Result<void> tick(const Outlet& outlet) override;
  // After a tournament's one game, or maxGames of free play.
  [[nodiscard]] bool over() const override { return over_; }

 private:
  using Seat = std::optional<arena::GuestId>;

  [[nodiscard]] int player_of(arena::GuestId id) const;  // Nobody if it is not seated.
  Result<void> claim_slot(arena::GuestId id, const arena::Knock& knock);
  void seat_tournament();
  void seat_free_play();
  void narrate(Phase before) const;

  arena::MatchEvents events_;
  Game game_;
  Renderer renderer_;
  std::map<arena::GuestId, std::string> names_;  // Of all guests, in the order they came.
  // By player. One whose guest has gone stands idle until its slot reconnects, or until the next lobby.
  std::vector<Seat> seats_;
  std::vector<arena::GuestId> replaced_;  // By a newer connection to their slot.
  int games_finished_ = 0;
  bool over_ = false;
};

}  // namespace crewpilot::persephone
