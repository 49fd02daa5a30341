// Game after game for whoever comes to the door: all that a server does, but for its sockets and its clock.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "arena/among_them/door.h"
#include "arena/among_them/game.h"
#include "arena/among_them/narrator.h"
#include "game/frame.h"
#include "maps/map.h"

namespace crewpilot::among_them {

using arena::MatchEvents;

class Match final : public arena::AnyMatch {
 public:
  // The config must have passed check_config(), and the map must outlive the match.
  Match(const Map& map, const Config& config, MatchEvents events);

  [[nodiscard]] std::string_view title() const override { return "Among Them"; }
  Result<void> admit(GuestId id, const Knock& knock) override;
  void remove(GuestId id) override;
  void hold(GuestId id, Buttons buttons) override;
  void chat(GuestId id, std::string_view text) override;
  void restart(GuestId id) override;

  // Every guest gets a frame.
  Result<void> tick(const Outlet& outlet) override;
  // After maxGames games, or one that everybody left.
  [[nodiscard]] bool over() const override { return over_; }

 private:
  struct Input {
    Buttons held;
    std::string chat;  // Only the last of a tick counts.
  };

  Input* input_of(GuestId id);
  void start_afresh();
  void seat_guests(const Outlet& outlet);
  void step();
  void send_frames(const Outlet& outlet);
  Result<void> report_game();

  const Map* map_;
  MatchEvents events_;
  Door door_;
  Game game_;
  Narrator narrator_;
  std::map<GuestId, Input> inputs_;
  bool restart_asked_ = false;

  Totals totals_;
  int games_counted_ = 0;  // In the totals, which include those cut short by a restart.
  int games_finished_ = 0;
  bool over_ = false;
};

}  // namespace crewpilot::among_them
