// Watches the frames of either game with no buttons known, as `perceive` does, and `review` for a dump.
#pragma once

#include <functional>
#include <memory>

#include "record/tick.h"

namespace crewpilot::review {

class Onlooker {
 public:
  using LoadMaps = std::function<Result<std::vector<SharedMap>>()>;
  // With no `game`, the first frame tells which it is. Only Among Them has maps to load.
  static Result<std::unique_ptr<Onlooker>> of(std::string_view game, const Frame& first,
                                              const LoadMaps& load_maps);
  virtual ~Onlooker() = default;

  // As LogInfo has it.
  [[nodiscard]] virtual std::string_view game() const = 0;
  // Give every frame, in order, to one of these two. The first returns a line of JSON, and the second fills
  // in all of the entry that its frame tells.
  virtual std::string describe(const Frame& frame) = 0;
  virtual void note(record::Entry& entry) = 0;
  // Empty, unless the frames so far did not fit the game or the map.
  [[nodiscard]] virtual std::string warning() const = 0;
};

// Refuses a game that is not the log's. An empty one is any.
Result<void> check_game(std::string_view game, const record::LogInfo& info, std::string_view name);

}  // namespace crewpilot::review
