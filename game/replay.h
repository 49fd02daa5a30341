// A game that a real server stored as its players' inputs, to be played again.
#pragma once

#include "game/game_definition.h"

namespace crewpilot {

// Plays a replay from its start, a tick at a time. A seat is an index into Replay::names.
class Playback {
 public:
  virtual ~Playback() = default;

  // False once there are no more ticks.
  virtual bool step() = 0;
  // As Simulation::view(). It is empty while nobody is connected to the seat.
  virtual Message view(int seat) = 0;
  // Those that the last step applied.
  [[nodiscard]] virtual Buttons buttons(int seat) const = 0;
  [[nodiscard]] virtual const Truth& truth() const = 0;
  // As Simulation::account().
  [[nodiscard]] virtual const Account* account() const { return nullptr; }
  // As Simulation::describe().
  virtual void describe(int seat, record::Entry& entry) = 0;
};

// One that has been played through, and whose end agrees with the server's. It gives away no token.
struct Replay {
  const GameDefinition* game = nullptr;
  std::string id;               // The same for every copy, however it is named or compressed.
  std::int64_t started_ms = 0;  // Unix time.
  std::shared_ptr<const Map> map;
  std::string config;              // As Scenario::config.
  std::vector<std::string> names;  // By seat.
  GameResult result;
  std::string warning;  // Empty if every hash held as the file stands.
  std::function<std::unique_ptr<Playback>()> play;
};

// Takes a file's bytes, with any compression undone, and its name for errors.
using ReplayReader = std::function<Result<Replay>(std::string_view bytes, const std::string& name)>;

struct ReplayFormat {
  std::string_view magic;  // The first bytes.
  // Checks all that needs no map, and returns what the replay calls its map.
  Result<std::string> (*map_name)(std::string_view bytes, const std::string& name) = nullptr;
  // `map` is as --map takes it. The reader serves for any number of replays.
  Result<ReplayReader> (*reader_on)(const std::string& map, const Notify& warn) = nullptr;
};

}  // namespace crewpilot
