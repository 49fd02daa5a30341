// Frame to observation, for Persephone's Escape. It needs no map, and learns the server's font and shapes as
// it goes.
#pragma once

#include <memory>

#include "game/bitscreen/frame.h"
#include "game/buttons.h"
#include "perception/persephone/observation.h"

namespace crewpilot::persephone {

class RoomMapper;

// Whether this is one of the game's screens, the lobby included. It needs no font, and is cheap.
bool is_persephone_frame(const Frame& frame);

// It reads one viewer's frames in order, and forgets all but the font and the shapes at a new game.
class Perceiver {
 public:
  Perceiver();
  ~Perceiver();
  Perceiver(Perceiver&&) noexcept;
  Perceiver& operator=(Perceiver&&) noexcept;

  // The result lasts until the next call.
  const Observation& see(const Frame& frame);
  [[nodiscard]] const Observation& observation() const;

  // The buttons that were sent in answer to the newest frame; they stay held until the next call. With a
  // `delay` of 0 they act in the next frame. They give the position while the own sprite is hidden.
  void press(Buttons buttons, int delay = 0);

  // What has been seen of the viewer's room, with the changes that the newest frame made.
  [[nodiscard]] const RoomMapper& room() const;
  // Goes up at each new game, which has new rooms.
  [[nodiscard]] int games_begun() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace crewpilot::persephone
