// Turns one seat's messages into the picture on its screen.
#pragma once

#include "game/game_definition.h"

namespace crewpilot::among_them {

// A picture is kScreenSize a side, row by row.
class Camera {
 public:
  virtual ~Camera() = default;
  // It takes every message, in order.
  virtual void see(Message message) = 0;
  virtual void shoot(std::uint8_t* picture) = 0;
};

// The bytes in a pixel: 1 for an index into the palette, or 3 for red, green and blue.
int camera_channels(const GameDefinition& game);
std::unique_ptr<Camera> make_camera(const GameDefinition& game);

}  // namespace crewpilot::among_them
