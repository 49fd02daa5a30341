// What another program's threads are doing, as Linux shows it in /proc.
#pragma once

#include <sys/types.h>
#include <chrono>
#include <vector>

namespace crewpilot::selfplay {

struct ThreadState {
  enum class Doing {
    kWorking,  // Running, waiting for a core or a disk, or stopped.
    kNapping,  // In sleep(), so it will wake of its own accord.
    kWaiting,  // Blocked on input, a lock or a child; or finished.
  };
  pid_t process = 0, id = 0;
  Doing doing = Doing::kWorking;
  std::chrono::nanoseconds cpu_time{};  // Since it began.
  friend bool operator==(const ThreadState&, const ThreadState&) = default;
};

// The threads of every descendant of `ancestor`, which has only one thread itself.
std::vector<ThreadState> threads_below(pid_t ancestor);

}  // namespace crewpilot::selfplay
