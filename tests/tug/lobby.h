// Tug's side of `serve`: it seats the first two clients, and closes after one game.
#pragma once

#include <algorithm>

#include "game/lobby.h"
#include "tests/tug/rules.h"

namespace crewpilot::tug {

class GameLobby final : public Lobby {
 public:
  GameLobby(Config config, std::uint64_t seed, LobbyEvents events)
      : game_(config, seed), events_(std::move(events)) {}

  Result<void> admit(ClientId id, const JoinRequest& /*request*/) override {
    if (clients_.size() == kSeats) return failure("Both ends of the rope are taken.");
    clients_.push_back(id);
    return {};
  }
  void remove(ClientId id) override { hold(id, {}); }
  void hold(ClientId id, Buttons buttons) override {
    const auto seat = std::ranges::find(clients_, id);
    if (seat != clients_.end()) held_[seat - clients_.begin()].action.buttons = buttons;
  }

  Result<void> tick(const Connections& connections) override {
    if (clients_.size() < kSeats) return {};
    game_.step(held_);
    for (int seat = 0; seat < kSeats; ++seat) connections.send(clients_[seat], game_.view(seat));
    const std::optional<GameResult> result = game_.result();
    return result ? events_.on_result(*result) : Result<void>();
  }
  [[nodiscard]] bool over() const override { return game_.result().has_value(); }

 private:
  Game game_;
  LobbyEvents events_;
  std::vector<ClientId> clients_;  // By seat.
  std::array<SeatAction, kSeats> held_ = {{{0}, {1}}};
};

}  // namespace crewpilot::tug
