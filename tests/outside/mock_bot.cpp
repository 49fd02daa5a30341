// Usage: mock_bot URL TRAIT...
// A bot with the habits that other people's have. It presses the first byte of each frame, and acts out the
// second. With the trait "sprites" it answers in Sprite v1.
#include <poll.h>
#include <unistd.h>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <fstream>
#include <iostream>
#include <mutex>
#include <set>

#include "net/url.h"
#include "tests/outside/mock_bot.h"
#include "tests/support/mock_server.h"

namespace crewpilot::test {
namespace {

class MockBot {
 public:
  MockBot(const net::Url& url, std::set<std::string> traits)
      : socket_(RawSocket::dial(url.port)), traits_(std::move(traits)) {
    socket_.request_websocket(url.target());
    if (has("announces")) const std::ofstream mark("connected");
    if (has("greets")) press(0);
    if (has("dawdles")) poll_for(kMockStallMilliseconds);
    if (has("spins"))
      std::thread([] {
        while (true) std::this_thread::yield();
      }).detach();
    if (has("threaded")) std::thread([this] { play_from_queue(); }).detach();
  }

  [[noreturn]] void run() {
    std::optional<std::string> held;
    while (const std::optional<WsMessage> message = socket_.read_message()) {
      if (message->opcode == kPing && !has("deaf")) send("", kPong);
      if (held) play(*std::exchange(held, std::nullopt));
      if (message->opcode != kBinary) continue;
      if (has("threaded")) {
        const std::lock_guard lock(queue_mutex_);
        queue_.push_back(message->bytes);
        queued_.notify_one();
      } else if (has("pongs-first")) {
        held = message->bytes;
      } else {
        play(message->bytes);
      }
    }
    _exit(0);
  }

 private:
  [[nodiscard]] bool has(const std::string& trait) const { return traits_.contains(trait); }

  void send(const std::string& bytes, int opcode = kBinary) {
    const std::lock_guard lock(socket_mutex_);
    socket_.write(ws_frame(bytes, opcode, true, true));
  }

  void press(char buttons) { send({has("sprites") ? '\x84' : '\0', buttons}); }

  [[noreturn]] void play_from_queue() {
    while (true) {
      std::unique_lock lock(queue_mutex_);
      queued_.wait(lock, [this] { return !queue_.empty(); });
      const std::string frame = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      play(frame);
    }
  }

  void play(const std::string& frame) {
    const auto thought_through = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
    while (std::chrono::steady_clock::now() < thought_through) continue;
    // As if for a model on another machine: it is at rest, and yet not done.
    if (has("consults")) poll_for(3);
    if (has("naps")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    act_out(static_cast<MockCue>(frame[1]));
    const bool changed = std::exchange(pressed_, frame[0]) != frame[0];
    if (changed || has("every-frame")) press(frame[0]);
    if (frame[1] == kTalk) send(has("sprites") ? std::string("\x81\7\0red sus", 10) : "\1red sus");
    if (has("readies") && frame[1] != kWithhold) send("\x85");
    if (frame[1] == kLeave) _exit(0);
  }

  static void poll_for(int milliseconds) { poll(nullptr, 0, milliseconds); }

  void act_out(MockCue cue) {
    if (cue == kRestart) send({'\0', '\xff'});
    if (cue == kStall) poll_for(kMockStallMilliseconds);
    if (cue == kPonder) {
      const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(kMockStallMilliseconds);
      while (std::chrono::steady_clock::now() < end) continue;
    }
    if (cue == kCrash) {
      std::cerr << "out of\ncheese\n";
      std::raise(SIGKILL);
    }
    if (cue == kHang) pause();
  }

  RawSocket socket_;
  std::set<std::string> traits_;
  std::mutex socket_mutex_, queue_mutex_;
  std::condition_variable queued_;
  std::deque<std::string> queue_;
  char pressed_ = 0;
};

}  // namespace
}  // namespace crewpilot::test

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  crewpilot::test::MockBot(crewpilot::net::parse_url(argv[1]).value(), {argv + 2, argv + argc}).run();
}
