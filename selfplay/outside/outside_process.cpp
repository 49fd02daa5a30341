#include "selfplay/outside/outside_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstring>
#include <sstream>

#include "base/files.h"

namespace crewpilot::selfplay {

struct OutsideProcess::Notes {
  std::atomic<int> ending = -1;
  std::atomic<std::size_t> written = 0;
  std::array<std::atomic<char>, 400> tail{};  // A ring buffer of the last output.
};

namespace {
using Clock = std::chrono::steady_clock;

// Most bots leave when their socket closes, and some save their work first.
constexpr std::chrono::milliseconds kTimeToLeave{250};
constexpr std::chrono::milliseconds kTimeAfterSigterm{1000};
constexpr std::chrono::milliseconds kKillRound{20};
constexpr int kMostKillRounds = 250;  // Only a process stuck in the kernel, or another user's, outlasts them.

// This runs in a fork of a process with threads, so it makes only system calls and never allocates.
class Keeper {
 public:
  Keeper(OutsideProcess::Notes& notes, int lifeline) : notes_(&notes) {
    setsid();
    prctl(PR_SET_NAME, "bot-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // Close all other files. Holding another keeper's lifeline pipe would hide our exit from that keeper.
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  }

  [[noreturn]] void run(char* const* words, char* const* variables) {
    sigset_t heeded;
    sigemptyset(&heeded);
    for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&heeded, number);
    int output[2] = {-1, -1};  // These become stdout and stderr.
    const int signals = pipe(output) == 0 ? signalfd(-1, &heeded, SFD_CLOEXEC | SFD_NONBLOCK) : -1;
    command_ = signals < 0 ? -1 : fork();
    if (command_ == 0) become_command(output[1], words, variables);
    if (command_ < 0) {
      notes_->ending = W_EXITCODE(126, 0);
      _exit(1);
    }
    close(output[1]);
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    watched_ = {{{STDIN_FILENO, POLLIN, 0}, {signals, POLLIN, 0}, {output[0], POLLIN, 0}}};

    while (!dismissed_ && !all_gone_) attend(-1);
    watched_[kLifeline].fd = -1;
    wait_for_all(kTimeToLeave);
    signal_all(SIGTERM);
    wait_for_all(kTimeAfterSigterm);
    // Each round's orphans become our children, and are found by the next.
    for (int round = 0; round < kMostKillRounds && !all_gone_; ++round) {
      signal_all(SIGKILL);
      wait_for_all(kKillRound);
    }
    _exit(0);
  }

 private:
  enum { kLifeline, kSignals, kOutput };

  [[noreturn]] static void become_command(int output, char* const* words, char* const* variables) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // In case the keeper itself is killed.
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    close(STDIN_FILENO);
    open("/dev/null", O_RDONLY);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execve(words[0], words, variables);
    _exit(127);
  }

  void wait_for_all(std::chrono::milliseconds limit) {
    const auto end = Clock::now() + limit;
    for (auto now = Clock::now(); !all_gone_ && now < end; now = Clock::now())
      attend(static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(end - now).count()));
  }

  void attend(int milliseconds) {
    poll(watched_.data(), watched_.size(), milliseconds);
    if (watched_[kLifeline].revents != 0) dismissed_ = true;
    for (signalfd_siginfo caught{}; read(watched_[kSignals].fd, &caught, sizeof caught) > 0;)
      dismissed_ = dismissed_ || caught.ssi_signo != SIGCHLD;
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
      if (ended == command_ && !status_) status_ = status;
    }
    all_gone_ = ended < 0;
    take_output();  // First, so that the output is complete when the exit is published.
    if (status_ && (*status_ != 0 || all_gone_)) notes_->ending = *status_;
  }

  void take_output() {
    std::array<char, 1 << 16> bytes;  // A pipe's worth.
    const ssize_t size = read(watched_[kOutput].fd, bytes.data(), bytes.size());
    if (size == 0) watched_[kOutput].fd = -1;
    std::size_t written = notes_->written;
    for (ssize_t i = std::max<ssize_t>(0, size - std::ssize(notes_->tail)); i < size; ++i)
      notes_->tail[written++ % notes_->tail.size()].store(bytes[i], std::memory_order_relaxed);
    notes_->written = written;
  }

  // Signal only children that are not yet reaped. Any other id may have been reused by another process.
  void signal_all(int number) const {
    const bool group_reached = !status_ && kill(-command_, number) == 0;
    std::array<char, 1 << 14> list;
    const int file = open("/proc/thread-self/children", O_RDONLY);
    const char* end = list.data() + std::max<ssize_t>(0, read(file, list.data(), list.size()));
    close(file);
    for (const char* at = list.data(); at < end; ++at) {
      pid_t child = 0;
      at = std::from_chars(at, end, child).ptr;
      // Each id ends with a space, unless the list was cut short there.
      if (at < end && child > 0 && !(group_reached && getpgid(child) == command_)) kill(child, number);
    }
  }

  OutsideProcess::Notes* notes_;
  std::array<pollfd, 3> watched_{};
  pid_t command_ = -1;
  std::optional<int> status_;  // The command's, once it is reaped.
  bool dismissed_ = false, all_gone_ = false;
};

std::vector<std::string> environment_with(std::vector<std::string> entries) {
  const std::vector<std::string> added = entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (std::ranges::none_of(added, [&](const std::string& other) { return other.starts_with(name + "="); }))
      entries.emplace_back(*entry);
  }
  return entries;
}

std::vector<char*> for_exec(std::vector<std::string>& strings) {
  std::vector<char*> list(strings.size() + 1);
  std::ranges::transform(strings, list.begin(), [](std::string& text) { return text.data(); });
  return list;
}

}  // namespace

Result<std::unique_ptr<OutsideProcess>> OutsideProcess::start(const std::string& command,
                                                              const std::vector<std::string>& variables) {
  const auto refused = [](int error) {
    return failure("cannot start a process: {}; run fewer at once", std::generic_category().message(error));
  };
  std::vector<std::string> words = {"/bin/sh", "-c", command};
  std::vector<std::string> entries = environment_with(variables);
  const std::vector<char*> word_list = for_exec(words);
  const std::vector<char*> entry_list = for_exec(entries);

  std::unique_ptr<OutsideProcess> process(new OutsideProcess);
  void* shared = mmap(nullptr, sizeof(Notes), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return refused(errno);
  process->notes_ = new (shared) Notes;
  int lifeline[2];
  if (pipe2(lifeline, O_CLOEXEC) != 0) return refused(errno);
  process->lifeline_ = lifeline[1];

  // None of our signal handlers may run in the keeper.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  process->keeper_ = fork();
  if (process->keeper_ == 0) Keeper(*process->notes_, lifeline[0]).run(word_list.data(), entry_list.data());
  const int error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  close(lifeline[0]);
  if (process->keeper_ < 0) return refused(error);
  return process;
}

OutsideProcess::~OutsideProcess() {
  dismiss();
  while (keeper_ > 0 && waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) continue;
  if (notes_ != nullptr) munmap(notes_, sizeof(Notes));
}

void OutsideProcess::dismiss() {
  if (lifeline_ >= 0) close(std::exchange(lifeline_, -1));
}

std::optional<int> OutsideProcess::ending() const {
  const int status = notes_->ending;
  return status < 0 ? std::nullopt : std::optional(status);
}

std::string OutsideProcess::last_output() const {
  const std::size_t written = notes_->written;
  const std::size_t room = notes_->tail.size();
  std::string text;
  for (std::size_t i = written - std::min(written, room); i < written; ++i) text += notes_->tail[i % room];
  std::istringstream words(printable(text, room));
  std::string line;
  // Drop a first word that was cut: it could be the end of a secret, which masking would miss.
  if (written > room && words >> line) line = "...";
  for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
  return line;
}

std::string describe_ending(int wait_status) {
  if (WIFEXITED(wait_status)) return fmt::format("it exited with code {}", WEXITSTATUS(wait_status));
  const char* name = sigdescr_np(WTERMSIG(wait_status));
  return fmt::format("it was killed by signal {} ({})", WTERMSIG(wait_status), name ? name : "unnamed");
}

}  // namespace crewpilot::selfplay
