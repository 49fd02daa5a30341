// Among Them, or a variant, on a server: game after game for the clients that connect.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "arena/among_them/narrator.h"
#include "arena/among_them/parts.h"
#include "arena/among_them/seat_assigner.h"
#include "arena/overview.h"

namespace crewpilot::among_them {

class GameLobby final : public Lobby, public arena::Watchable {
 public:
  // The config must have passed check_config().
  GameLobby(Parts parts, const Config& config, LobbyEvents events);

  Result<void> admit(ClientId id, const JoinRequest& request) override;
  void remove(ClientId id) override;
  void hold(ClientId id, Buttons buttons) override;
  void chat(ClientId id, std::string_view text) override;
  void restart(ClientId id) override;
  void draw(ClientId id, std::string_view drawing) override;
  void ready(ClientId id) override;

  [[nodiscard]] bool is_ready() const override;
  [[nodiscard]] bool awaits_player() const override;

  // Every guest gets a frame.
  Result<void> tick(const Connections& connections) override;
  // After maxGames games, or one that everybody left.
  [[nodiscard]] bool over() const override { return over_; }
  arena::Overview overview() override;

 private:
  struct Input {
    Buttons held;
    std::string chat;  // Only the last of a tick counts.
    bool is_ready = false;
    bool drew_badly = false;
  };

  Input* input_of(ClientId id);
  void start_afresh();
  void seat_clients(const Connections& connections);
  void step();
  void send_frames(const Connections& connections);
  Result<void> report_game();

  Parts parts_;
  LobbyEvents events_;
  SeatAssigner assigner_;
  Game game_;
  Narrator narrator_;
  std::map<ClientId, Input> inputs_;
  std::map<ClientId, std::unique_ptr<Feed>> feeds_;
  bool restart_asked_ = false;

  Totals totals_;
  int games_counted_ = 0;  // In the totals, which include those cut short by a restart.
  int games_finished_ = 0;
  bool is_last_game_over_ = false;
  bool over_ = false;
};

}  // namespace crewpilot::among_them
