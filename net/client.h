// One player's websocket, ws or wss: messages in, packets out.
#pragma once

#include <functional>
#include <memory>

#include "game/message.h"
#include "net/ending.h"
#include "net/event_loop.h"
#include "net/url.h"

namespace crewpilot::net {

struct ClientSettings {
  // For the connection to open, and then again for the handshakes.
  std::chrono::milliseconds handshake_limit = std::chrono::seconds(10);
  // From a first message that is skipped to one that is not. Past it, the server speaks another protocol.
  std::chrono::milliseconds first_message_limit = std::chrono::seconds(5);
  // With not a byte received. A quiet server is pinged, but one that sends messages need never answer.
  std::chrono::milliseconds silence_limit = std::chrono::seconds(120);
  // A PEM file of certificates to trust. If empty: the system's, or OpenSSL's SSL_CERT_FILE.
  std::string trusted_certificates;
};

// Which binary messages the client hands on. It skips all others, and all text.
struct MessageFilter {
  std::function<bool(Message)> accepts;
  std::size_t max_bytes = 0;  // A longer message is never stored.
  std::string message_name;   // For errors: "128x128 frames".
  std::string server_name;    // For errors: "a server of ...".
};

// These run on the loop, never inside a call to the client. They may close or destroy it.
struct ClientEvents {
  // Every message that the filter accepts, in order. `newer_waiting` is true only if the whole of a later one
  // has arrived.
  std::function<void(Message message, bool newer_waiting)> on_message;
  // Once, after the last message, unless close() came first.
  std::function<void(const Ending& ending)> on_end;
};

// What the clients of one loop share: loading the system's certificates takes megabytes and milliseconds.
class Dialer {
 public:
  Dialer(EventLoop& loop, ClientSettings settings);
  ~Dialer();

 private:
  friend class Client;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

class Client {
 public:
  // Starts one attempt to connect. The dialer must last until the loop has run out.
  Client(Dialer& dialer, Url url, MessageFilter filter, ClientEvents events);
  ~Client();
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  // Packets leave in order. They are dropped while the websocket is not open.
  void send(std::string packet);
  // Replaces the filter's `max_bytes`, from the next message.
  void limit_messages(std::size_t max_bytes);
  // No event follows. What was sent is flushed, and the server has half a second to answer the close.
  void close();

 private:
  class Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace crewpilot::net
