// The code that a variant brings to the shared lobby and simulation.
#pragma once

#include "arena/among_them/game.h"
#include "game/among_them/viewport.h"
#include "game/game_definition.h"
#include "maps/map.h"

namespace crewpilot::among_them {

// Makes the messages for one client.
class Feed {
 public:
  virtual ~Feed() = default;
  // Brings the client up to date, however many ticks it has missed. `viewer` is one of the state's players,
  // or null for a client who is not seated. The bytes last until the next call.
  virtual Message next(const Config& config, const State& state, const Player* viewer) = 0;
  // See Simulation::brief_view().
  virtual Message next_in_brief(const Config& config, const State& state, const Player* viewer) {
    return next(config, state, viewer);
  }
  // The client's own shapes, to be sent back with its next message. Damaged ones are refused.
  virtual Result<void> add_drawing(std::string_view /*bytes*/) { return {}; }
};

// Threads may share it.
struct Parts {
  SharedMap map;
  std::function<Dealer(std::uint64_t seed)> make_dealer;
  std::function<std::unique_ptr<Feed>()> make_feed;
  std::string (*results)(const std::vector<Score>&) = results_json;
  bool has_totals = true;  // Whether it is known how the real server adds up several games.
  Viewport viewport = kViewport;

  [[nodiscard]] Game make_game(const Config& config) const {
    return {map->source, config, make_dealer(config.seed)};
  }
  [[nodiscard]] GameResult result_of(const Game& game) const;
};

inline const std::vector<const char*> kEventKeys = {"kills", "reports",   "button_calls",
                                                    "vents", "ejections", "imposters_ejected"};

// Among Them's own: frames of pixels, and our deal.
Parts pixel_parts(const SharedMap& map);

// All but its `game` and `config`. The config must have passed check_config().
Scenario scenario_of(const Parts& parts, const Config& config);

}  // namespace crewpilot::among_them
