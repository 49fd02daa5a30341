// One player's websocket, ws or wss: frames in, buttons and chat out.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "game/bitscreen/frame.h"
#include "game/buttons.h"
#include "net/ending.h"
#include "net/event_loop.h"
#include "net/url.h"

namespace crewpilot::net {

struct ClientSettings {
  // For the connection to open, and then again for the handshakes.
  std::chrono::milliseconds handshake_limit = std::chrono::seconds(10);
  // From the first message to the first frame; past it, the server is taken to speak another protocol.
  std::chrono::milliseconds first_frame_limit = std::chrono::seconds(5);
  // With not a byte received. A quiet server is pinged, but one that sends frames need never answer.
  std::chrono::milliseconds silence_limit = std::chrono::seconds(120);
  // A PEM file of certificates to trust. If empty: the system's, or OpenSSL's SSL_CERT_FILE.
  std::string trusted_certificates;
};

// These run on the loop, never inside a call to the client. They may close or destroy it.
struct ClientEvents {
  // Every frame, in order. `newer_waiting` is true only if the whole of a later one has arrived.
  std::function<void(const Frame& frame, bool newer_waiting)> on_frame;
  // Once, after the last frame, unless close() came first.
  std::function<void(const Ending& ending)> on_end;
};

// What the clients of one loop share: loading the system's certificates takes megabytes and milliseconds.
class Dialer {
 public:
  Dialer(EventLoop& loop, ClientSettings settings);
  ~Dialer();
  Dialer(const Dialer&) = delete;
  Dialer& operator=(const Dialer&) = delete;

 private:
  friend class Client;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

class Client {
 public:
  // Starts one attempt to connect. The dialer must last until the loop has run out.
  Client(Dialer& dialer, Url url, ClientEvents events);
  ~Client();
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  // Packets leave in order. They are dropped while the websocket is not open.
  void send(Buttons buttons);
  void say(std::string_view text);
  // No event follows. What was sent is flushed, and the server has half a second to answer the close.
  void close();

 private:
  class Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace crewpilot::net
