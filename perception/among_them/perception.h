// What a bot needs of whatever reads its messages: Among Them's pixels, or a variant's own protocol.
#pragma once

#include <functional>

#include "game/message.h"
#include "maps/map.h"
#include "maps/overlay.h"
#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

class Mapper;

class Perception {
 public:
  virtual ~Perception() = default;

  // Takes one viewer's messages in order. `expected` is where their own buttons should have brought them, if
  // those are known. The result lasts until the next call.
  virtual const Observation& see(Message message, std::optional<WorldPos> expected) = 0;
  [[nodiscard]] virtual const Observation& observation() const = 0;
  // The map that the messages show. It is never null, and may change with any message.
  [[nodiscard]] virtual const SharedMap& map() const = 0;
  // What the user should be told, or empty.
  [[nodiscard]] virtual std::string warning() const = 0;
  // Set when the messages cannot be read at all.
  [[nodiscard]] virtual std::optional<Error> error() const = 0;
  // See Bot::needs_whole_view().
  [[nodiscard]] virtual bool needs_whole_view() const { return true; }

  // The rest is for charting a ship that it has no map of. The mapper is null at other times.
  [[nodiscard]] virtual const Mapper* mapper() const { return nullptr; }
  // After see(): a move that the viewer tried in vain on that frame.
  virtual void bumped(Bump /*bump*/) {}
  // `warn` is called just before it moves to another map, which discards the mapper and its charts.
  virtual void before_change(const std::function<void()>& /*warn*/) {}
};

}  // namespace crewpilot::among_them
