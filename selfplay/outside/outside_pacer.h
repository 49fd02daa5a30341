// Works out when an outside bot has finished with a frame, though most bots never say so.
#pragma once

#include <map>

#include "selfplay/outside/outside_link.h"
#include "selfplay/outside/outside_threads.h"
#include "selfplay/outside/pace_limits.h"

namespace crewpilot::selfplay {

// A bot may say that it has finished, and then that is enough:
//  - With "ready", in a protocol that has it. A bot may leave it out on any frame.
//  - With a button packet, once it is proven to answer every frame.
// Otherwise the pacer waits for both of these:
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

  [[nodiscard]] bool said_ready() const { return link_->heard().readies > before_.readies; }
  [[nodiscard]] bool sent_buttons() const { return link_->heard().packets > before_.packets; }
  [[nodiscard]] bool said_done() const;
  [[nodiscard]] bool will_say_done() const { return habit_ == Habit::kEveryFrame || was_ready_; }

  Answer await_signs();
  // Like the link's wait(), but it also ends, with true, when the bot says that it is done.
  bool wait(Time deadline, const std::function<bool()>& done);
  void ask_for_pongs();
  bool await_reading(Time deadline);
  bool await_pongs(Time deadline);
  bool await_rest(Time deadline);
  void await_backlog();
  bool is_busy(const ThreadState& thread, Time now);
  void learn_habit(bool finished);
  void learn_order();
  void fall_behind();

  OutsideLink* link_;
  PaceLimits limits_;

  Habit habit_ = Habit::kUnknown;
  bool was_ready_ = false;  // It answered the frame before with "ready".
  int streak_ = 0;          // Consecutive frames with exactly one packet.
  int in_order_ = 0;  // Answers that came before their frame's first pong; -1 for good once one has not.
  bool ever_rested_ = false;
  // Each thread's CPU time, and since when.
  std::map<pid_t, std::pair<std::chrono::nanoseconds, Time>> last_run_;

  std::int64_t frames_ = 0;
  Time sent_at_;
  OutsideLink::Heard before_;  // The counts when the newest frame was sent.
  std::int64_t pongs_wanted_ = 0;
  std::int64_t pongs_at_ping_ = -1;  // The ping is unanswered while the pong count equals this.

  bool behind_ = false;
  std::int64_t packets_due_ = 0;  // The count once it has answered every frame sent.
  Time last_packet_;              // Kept only while the bot is late.
};

}  // namespace crewpilot::selfplay
