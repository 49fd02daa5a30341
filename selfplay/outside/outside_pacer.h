// Works out when an outside bot has finished with a frame, though the protocol has no way to say so.
#pragma once

#include <map>

#include "selfplay/outside/outside_link.h"
#include "selfplay/outside/outside_threads.h"

namespace crewpilot::selfplay {

struct PaceLimits {
  // How long to wait, once each, to learn that a bot sends no pongs, or no packet for every frame.
  std::chrono::milliseconds probe = std::chrono::seconds(1);
  // The limit for one frame. After it the bot is late, and the game runs in real time until it catches up.
  std::chrono::milliseconds answer = std::chrono::seconds(3);
  // A late bot that is silent for this long has hung.
  std::chrono::milliseconds hang = std::chrono::seconds(10);
};

// There are three signs that a bot has finished. The pacer waits for each that the bot is known to give:
//  - A button packet, from a bot that answers every frame. Once that habit is proven, it is enough alone.
//  - Two pongs, one after the other. A bot may answer the first while the frame is still in its queue.
//  - Rest: none of its threads has work. Only this tells of a bot that pongs from another thread, or never.
class OutsidePacer {
 public:
  enum class Answer { kInTime, kLate, kHung };

  OutsidePacer(OutsideLink& link, PaceLimits limits) : link_(&link), limits_(limits) {}

  // Call this once before the first frame, so that what a bot sends on connecting is not taken as an answer.
  void greet();
  void send(Message message);
  Answer await_answer();

 private:
  using Time = net::Clock::time_point;
  enum class Habit { kUnknown, kEveryFrame, kOnChange };

  void ask_for_pongs();
  bool await_pongs(Time deadline);
  bool await_rest(Time deadline);
  bool await_packet(Time deadline);
  void await_backlog();
  bool await_signs(Time deadline);
  bool is_busy(const ThreadState& thread, Time now);
  void learn_habit(bool finished);
  void learn_order();
  Answer fall_behind();

  OutsideLink* link_;
  PaceLimits limits_;

  Habit habit_ = Habit::kUnknown;
  int streak_ = 0;    // Consecutive frames with exactly one packet.
  int in_order_ = 0;  // Answers that came before their frame's first pong; -1 for good once one has not.
  bool ever_rested_ = false;
  // Each thread's CPU time, and since when.
  std::map<pid_t, std::pair<std::chrono::nanoseconds, Time>> last_run_;

  Time sent_at_;
  OutsideLink::Heard before_;  // The counts when the newest frame was sent.
  std::int64_t pongs_wanted_ = 0;
  std::int64_t pongs_at_ping_ = -1;  // The ping is unanswered while the pong count equals this.

  bool behind_ = false;
  std::int64_t packets_due_ = 0;  // The count once it has answered every frame sent.
  Time last_packet_, last_pong_;  // Kept only while the bot is late.
};

}  // namespace crewpilot::selfplay
