// An outside bot's process, and the loopback websocket that serves it alone.
#pragma once

#include <deque>
#include <functional>

#include "game/protocol.h"
#include "net/server.h"
#include "selfplay/outside/outside_process.h"

namespace crewpilot::selfplay {

// Fills in {url} and {seed}, and gives the URL in the hosted-play variables too.
Result<std::unique_ptr<OutsideProcess>> start_bot_command(const std::string& command, const net::Url& server,
                                                          std::uint64_t seed);

// Nothing is received except during wait(), on this link or on another that shares its loop.
class OutsideLink {
 public:
  struct Heard {
    std::int64_t packets = 0;  // Button packets received.
    std::int64_t repeats = 0;  // Packets with the same buttons as the one before.
    std::int64_t readies = 0;
    std::int64_t pongs = 0;
    std::int64_t pongs_at_packet = 0;  // Pongs received before the newest packet.
  };

  OutsideLink(const Protocol& protocol, std::shared_ptr<net::EventLoop> loop,
              std::function<bool()> abandoned);
  ~OutsideLink();
  OutsideLink(const OutsideLink&) = delete;
  OutsideLink& operator=(const OutsideLink&) = delete;

  Result<void> start(const std::string& command, std::uint64_t seed);
  void dismiss();

  void send(Message message);
  void ping();
  // Serves the socket until `done` is true, the deadline passes or the game is abandoned. Returns done().
  bool wait(net::Clock::time_point deadline, const std::function<bool()>& done);
  // The newest buttons, and the oldest chat not yet taken.
  Action take_action();

  [[nodiscard]] bool joined() const { return peer_ != 0; }
  [[nodiscard]] bool lost() const { return closed_ || ending(); }
  [[nodiscard]] bool abandoned() const { return abandoned_ && abandoned_(); }
  // Whether the bot has left so much unread that the socket takes no more.
  [[nodiscard]] bool clogged() const { return server_.has_unsent(peer_); }
  // Whether anything at all waits unread in its socket. It is slow to find out.
  [[nodiscard]] bool has_unread() const;
  [[nodiscard]] const Heard& heard() const { return heard_; }

  [[nodiscard]] std::optional<int> ending() const { return process_ ? process_->ending() : std::nullopt; }
  [[nodiscard]] std::string last_output() const { return process_ ? process_->last_output() : ""; }
  [[nodiscard]] pid_t keeper() const { return process_ ? process_->keeper() : -1; }

 private:
  std::optional<net::Reply> on_request(net::PeerId peer, const net::Request& request);
  void on_message(std::string_view message);

  const Protocol* protocol_;
  std::function<bool()> abandoned_;
  std::shared_ptr<net::EventLoop> loop_;
  net::Server server_;
  int port_ = 0;
  std::unique_ptr<OutsideProcess> process_;
  net::PeerId peer_ = 0;
  bool closed_ = false;
  Heard heard_;
  Buttons buttons_;
  std::deque<std::string> chats_;
};

}  // namespace crewpilot::selfplay
