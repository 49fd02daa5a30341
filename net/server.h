// A small HTTP server whose requests may become websockets.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "net/event_loop.h"
#include "net/url.h"

namespace crewpilot::net {

using PeerId = std::uint64_t;  // One for each connection, rising and never reused.

struct Request {
  std::string method;
  Target target;
  bool wants_websocket = false;
};

struct Reply {
  int status = 200;
  std::string text;
};

// These run on the loop, never inside a call to the server.
struct ServerEvents {
  // Return nullopt to accept the websocket, if the request asks for one.
  std::function<std::optional<Reply>(PeerId, const Request&)> on_request;
  // Binary messages only. The bytes are valid only during the call.
  std::function<void(PeerId, std::string_view)> on_message;
  // Once for each accepted websocket, unless drop() or close() came first.
  std::function<void(PeerId)> on_close;
  // Optional. It runs inside a read, to stay in order with the messages, so it must not call the server.
  std::function<void(PeerId)> on_pong;
};

class Server {
 public:
  // A peer that sends a longer message is disconnected.
  static constexpr std::size_t kMaxMessageBytes = 64 * 1024;

  Server(EventLoop& loop, ServerEvents events);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  // Port 0 takes any free one. Returns where it listens, with no path.
  Result<Url> listen(const std::string& host, int port);

  // These take any accepted peer, even one whose handshake is still under way, and ignore one that has gone.
  void send(PeerId peer, std::string message);
  void ping(PeerId peer);  // An empty ping, queued after the messages already sent.
  void drop(PeerId peer);  // With no close handshake.
  [[nodiscard]] bool has_unsent(PeerId peer) const;

  // Stops listening, and gives each peer a few seconds to take what was sent. No event follows.
  void close();

 private:
  class Peer;
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace crewpilot::net
