// How long the arena waits for an outside bot.
#pragma once

#include <chrono>

namespace crewpilot::selfplay {

struct PaceLimits {
  // How long to wait, once each, to learn that a bot sends no pongs, no packet for every frame, or no "ready"
  // on this screen.
  std::chrono::milliseconds probe = std::chrono::seconds(1);
  // How long to wait for a bot that has read a frame and may never give the sign that is missing. After that
  // the game runs in real time until the bot catches up.
  std::chrono::milliseconds answer = std::chrono::seconds(3);
  // How long to wait for a bot to connect, or for one that is plainly still busy with a frame. The default is
  // what hosted games allow for connecting.
  std::chrono::milliseconds patience = std::chrono::seconds(120);
  // A frame that the bot does not answer with "ready" lasts at least a tick of real time, as on a live
  // server.
  bool real_time = false;
};

}  // namespace crewpilot::selfplay
