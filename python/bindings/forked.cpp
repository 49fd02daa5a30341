#include "python/bindings/forked.h"

#include "python/bindings/interpreter.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <cstring>

namespace crewpilot::python {
namespace {

constexpr int kPollMs = 20, kPollsOfGrace = 100;
// The first byte of a reply.
constexpr char kAnswered = 'a', kRefused = 'b', kFailed = 'f';

// Calls `move`, which is a send or a receive, until all the bytes have gone. False if the other end has.
template <class Byte, class Move>
bool move_all(Byte* bytes, std::size_t size, const Move& move) {
  while (size > 0) {
    const ssize_t moved = move(bytes, size);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes += moved;
    size -= moved;
  }
  return true;
}

bool send_text(int socket, const std::string& text) {
  const auto send_some = [socket](const char* bytes, std::size_t size) {
    return send(socket, bytes, size, MSG_NOSIGNAL);
  };
  const std::size_t size = text.size();
  return move_all(reinterpret_cast<const char*>(&size), sizeof size, send_some) &&
         move_all(text.data(), size, send_some);
}

std::optional<std::string> receive_text(int socket) {
  const auto receive_some = [socket](char* bytes, std::size_t size) { return recv(socket, bytes, size, 0); };
  std::size_t size = 0;
  if (!move_all(reinterpret_cast<char*>(&size), sizeof size, receive_some)) return std::nullopt;
  std::string text(size, '\0');
  return move_all(text.data(), size, receive_some) ? std::optional(text) : std::nullopt;
}

std::string reply_for(const Forked::Answer& answer, const std::string& request,
                      const Forked::Abandoned& abandoned) {
  try {
    const Result<std::string> result = answer(request, abandoned);
    if (result) return kAnswered + *result;
    return (result.error().kind == Error::Kind::kBadInput ? kRefused : kFailed) + result.error().message;
  } catch (const std::exception& fault) {
    return fmt::format("{}internal error: {}", kFailed, fault.what());
  }
}

// With the GIL. Otherwise what is buffered would be printed twice, or never.
void flush_output() { package("errors").attr("flush_output")(); }

}  // namespace

Result<std::unique_ptr<Forked>> Forked::start(const Answer& answer) {
  const auto refused = [] {
    return failure("cannot start a process: {}; give fewer jobs", std::strerror(errno));
  };
  std::unique_ptr<Forked> forked(new Forked());
  void* shared =
      mmap(nullptr, sizeof(std::atomic<bool>), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return refused();
  forked->abandoned_ = new (shared) std::atomic<bool>();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return refused();

  const nb::gil_scoped_acquire gil;
  flush_output();
  PyOS_BeforeFork();
  forked->process_ = fork();
  const int cause = errno;
  const bool is_copy = forked->process_ == 0;
  forked->socket_ = ends[is_copy ? 1 : 0];
  close(ends[is_copy ? 0 : 1]);
  if (is_copy) forked->serve(answer);
  PyOS_AfterFork_Parent();
  errno = cause;
  if (forked->process_ < 0) return refused();
  return forked;
}

void Forked::serve(const Answer& answer) const {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Ctrl-C reaches every process, and is the first one's to act on. Unlike SIG_IGN, a handler is not passed
  // on.
  for (const int stop : {SIGINT, SIGTERM}) std::signal(stop, [](int) {});
  PyOS_AfterFork_Child();
  try {
    while (const std::optional<std::string> request = receive_text(socket_)) {
      const std::string reply = [&] {
        const nb::gil_scoped_release released;
        return reply_for(answer, *request, [this] { return abandoned_->load(); });
      }();
      flush_output();
      send_text(socket_, reply);
    }
  } catch (...) {
    _exit(1);
  }
  _exit(0);  // The destructors and the exit handlers are the first process's.
}

Forked::~Forked() {
  if (socket_ >= 0) shutdown(socket_, SHUT_RDWR);
  wait_for_exit();
  if (socket_ >= 0) close(socket_);
  if (abandoned_ != nullptr) munmap(abandoned_, sizeof *abandoned_);
}

// Says how it ended.
std::string Forked::wait_for_exit() {
  int status = 0;
  while (process_ > 0 && waitpid(process_, &status, 0) < 0 && errno == EINTR) continue;
  process_ = -1;
  return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : fmt::format("exit code {}", WEXITSTATUS(status));
}

Result<std::string> Forked::ask(const std::string& request, const Abandoned& abandoned) {
  if (process_ < 0) return "";
  send_text(socket_, request);
  int grace = kPollsOfGrace;
  for (pollfd ready{socket_, POLLIN, 0}; poll(&ready, 1, kPollMs) <= 0;) {
    if (!abandoned()) continue;
    *abandoned_ = true;
    if (--grace > 0) continue;
    kill(process_, SIGKILL);
    wait_for_exit();
    return "";
  }
  const std::optional<std::string> reply = receive_text(socket_);
  if (!reply)
    return failure("a worker process died ({}); with one job, the games are played in this one",
                   wait_for_exit());
  if (reply->front() == kAnswered) return reply->substr(1);
  return tl::unexpected(
      Error{reply->front() == kRefused ? Error::Kind::kBadInput : Error::Kind::kFailure, reply->substr(1)});
}

}  // namespace crewpilot::python
