// What self-play asks of a game. Batches, results files, summaries and comparisons know no more of it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "arena/game_kind.h"
#include "bot/factory.h"
#include "selfplay/results/heat.h"

namespace crewpilot::record {
class Sink;
}

namespace crewpilot::selfplay {

using arena::Side;
struct OutsideProgram;

// A policy with its settings, or somebody else's program.
struct Contestant {
  std::string label;     // What to show and store. It holds no secret.
  std::string identity;  // In one build, equal only for contestants that play alike.
  BotFactory make_bot;   // One of these two is null.
  std::shared_ptr<const OutsideProgram> program;
};

// One game being played, with a bot in every seat.
class Sitting {
 public:
  virtual ~Sitting() = default;

  // One tick, which is noted in heat().
  virtual void step() = 0;
  [[nodiscard]] virtual bool over() const = 0;
  [[nodiscard]] virtual const Bot& bot(int slot) const = 0;
  [[nodiscard]] virtual const HeatRecorder& heat() const = 0;
  // As `serve` would write it.
  [[nodiscard]] virtual nlohmann::ordered_json result_line() const = 0;
  // Adds the true state to each entry of a seat's log, which must come before the next step.
  [[nodiscard]] virtual std::unique_ptr<record::Sink> with_truth(std::unique_ptr<record::Sink> sink,
                                                                 int slot) const = 0;
  // Only Among Them has one, for the hooks that take it.
  virtual Table* table() { return nullptr; }
};

// A game with its config, and its map if it has one. Any number of threads may use it at once.
class Venue {
 public:
  virtual ~Venue() = default;

  [[nodiscard]] virtual const arena::GameKind& kind() const = 0;
  // The config's, for the first game.
  [[nodiscard]] virtual std::uint64_t seed() const = 0;
  [[nodiscard]] virtual const std::vector<std::string>& unknown_config_keys() const = 0;
  // The members of a line's `setup` that tell it from any other venue.
  [[nodiscard]] virtual nlohmann::ordered_json describe() const = 0;
  // By slot. Each team has as many seats whatever the seed.
  [[nodiscard]] virtual std::vector<Side> teams_dealt(std::uint64_t seed) const = 0;
  // The most that one of the team can score in a game.
  [[nodiscard]] virtual double top_score(Side team) const = 0;

  // One of our own: a name, inline JSON or a JSON file.
  [[nodiscard]] virtual Result<Contestant> load_policy(const std::string& source) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Sitting> open(std::uint64_t seed, const SeatFiller& fill,
                                                      const LinkSettings& link,
                                                      std::uint64_t bot_seed) const = 0;
};

}  // namespace crewpilot::selfplay
