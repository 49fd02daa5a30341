#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <fstream>
#include <map>
#include <sstream>
#include <thread>

namespace crewpilot::test {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kPollInterval{5};

std::string contents(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

std::vector<std::string> child_environment(const std::filesystem::path& cache,
                                           const std::vector<std::string>& extra) {
  std::map<std::string, std::string> by_name;
  const auto put = [&](const std::string& entry) { by_name[entry.substr(0, entry.find('='))] = entry; };
  for (char** entry = environ; *entry != nullptr; ++entry) put(*entry);
  std::erase_if(by_name, [](const auto& item) {
    return item.first.starts_with("COWORLD_") || item.first.starts_with("COGAMES_");
  });
  put("XDG_CACHE_HOME=" + cache.string());
  for (const std::string& entry : extra) put(entry);
  std::vector<std::string> entries;
  entries.reserve(by_name.size());
  for (const auto& item : by_name) entries.push_back(item.second);
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

}  // namespace

Process::Process(std::vector<std::string> words, const std::vector<std::string>& environment) {
  std::vector<std::string> entries = child_environment(folder_.path() / "cache", environment);
  // Files rather than pipes: the child never blocks on output that nobody is reading.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, folder_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, folder_.write("err", "").c_str(), O_WRONLY, 0);
  const int error = posix_spawn(&pid_, words.at(0).c_str(), &files, nullptr, pointers_to(words).data(),
                                pointers_to(entries).data());
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::runtime_error("cannot start " + words[0]);
}

Process::~Process() {
  if (!running()) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool Process::running() {
  int status = 0;
  if (!exit_code_ && waitpid(pid_, &status, WNOHANG) == pid_)
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return !exit_code_;
}

std::string Process::wait_for_line(std::string_view text) {
  const auto deadline = Clock::now() + kPatience;
  for (bool more = true; more; std::this_thread::sleep_for(kPollInterval)) {
    more = running() && Clock::now() < deadline;
    const std::string err = contents(folder_.path() / "err");
    for (const std::string& line : lines_of(err.substr(0, err.rfind('\n') + 1))) {
      if (line.find(text) != std::string::npos) return line;
    }
  }
  return "";
}

void Process::signal(int number) {
  if (running()) kill(pid_, number);
}

Finished Process::wait() {
  const auto deadline = Clock::now() + kPatience;
  while (running()) {
    if (Clock::now() > deadline) signal(SIGKILL);
    std::this_thread::sleep_for(kPollInterval);
  }
  return {exit_code_.value_or(-1), contents(folder_.path() / "out"), contents(folder_.path() / "err")};
}

bool eventually(const std::function<bool()>& holds) {
  const auto deadline = Clock::now() + std::chrono::minutes(1);
  while (!holds()) {
    if (Clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

Process start_crewpilot(std::vector<std::string> arguments, const std::vector<std::string>& environment) {
  arguments.insert(arguments.begin(), program());
  return Process(std::move(arguments), environment);
}

Finished run_crewpilot(std::vector<std::string> arguments, const std::vector<std::string>& environment) {
  return start_crewpilot(std::move(arguments), environment).wait();
}

std::string url_of(Process& server) {
  const std::string line = server.wait_for_line("listening on ");
  return line.substr(line.rfind(' ') + 1);
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace crewpilot::test
