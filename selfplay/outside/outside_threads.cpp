#include "selfplay/outside/outside_threads.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <sstream>

namespace crewpilot::selfplay {
namespace {

// Empty if the thread has gone, which is ordinary here.
std::string thread_file(pid_t process, pid_t thread, std::string_view name) {
  const int file = open(fmt::format("/proc/{}/task/{}/{}", process, thread, name).c_str(), O_RDONLY);
  if (file < 0) return "";
  std::array<char, 4096> bytes;
  const ssize_t size = read(file, bytes.data(), bytes.size());
  close(file);
  return {bytes.data(), size < 0 ? 0 : static_cast<std::size_t>(size)};
}

ThreadState::Doing doing(pid_t process, pid_t thread) {
  using enum ThreadState::Doing;
  // "ID (NAME) STATE ...", and the name may hold brackets.
  const std::string stat = thread_file(process, thread, "stat");
  const std::size_t name_end = stat.rfind(") ");
  const char state = name_end == std::string::npos ? 'Z' : stat[name_end + 2];
  if (state != 'S') return state == 'Z' || state == 'X' ? kWaiting : kWorking;
  return thread_file(process, thread, "wchan").find("nanosleep") == std::string::npos ? kWaiting : kNapping;
}

void add_children(pid_t process, pid_t thread, std::vector<pid_t>& processes) {
  std::istringstream list(thread_file(process, thread, "children"));
  for (pid_t child = 0; list >> child;) processes.push_back(child);
}

}  // namespace

std::vector<ThreadState> threads_below(pid_t ancestor) {
  std::vector<ThreadState> threads;
  std::vector<pid_t> processes;
  add_children(ancestor, ancestor, processes);
  for (std::size_t next = 0; next < processes.size(); ++next) {
    const pid_t process = processes[next];
    std::error_code gone;
    for (std::filesystem::directory_iterator entry(fmt::format("/proc/{}/task", process), gone), end;
         entry != end; entry.increment(gone)) {
      const auto id = static_cast<pid_t>(std::strtol(entry->path().filename().c_str(), nullptr, 10));
      const ThreadState::Doing now = doing(process, id);
      const std::chrono::nanoseconds cpu_time(
          std::strtoll(thread_file(process, id, "schedstat").c_str(), nullptr, 10));
      threads.push_back({process, id, now, cpu_time});
      add_children(process, id, processes);
    }
  }
  return threads;
}

}  // namespace crewpilot::selfplay
