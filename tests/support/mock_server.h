// A server on loopback that does exactly what a test's script says, down to the byte.
#pragma once

#include <openssl/types.h>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "net/client.h"
#include "tests/support/paths.h"

namespace crewpilot::test {

inline constexpr int kContinuation = 0, kText = 1, kBinary = 2, kClose = 8, kPing = 9, kPong = 10;

struct WsMessage {
  int opcode = kBinary;
  std::string bytes;
};

// The bytes of one websocket frame. A client's must be masked.
std::string ws_frame(std::string_view payload, int opcode = kBinary, bool last = true, bool masked = false);
// The bytes that carry one picture whose every byte is `fill`.
std::string ws_picture(int fill);

// For a client that takes only those pictures.
net::MessageFilter pictures_only();

// A self-signed certificate for one name, such as "DNS:localhost" or "IP:127.0.0.1".
class Certificate {
 public:
  explicit Certificate(const std::string& subject_alt_name);
  [[nodiscard]] std::string pem_file() const { return folder_.path() / "certificate.pem"; }
  [[nodiscard]] SSL_CTX* server_context() const { return context_.get(); }

 private:
  TempDir folder_;
  std::shared_ptr<SSL_CTX> context_;
};

// One end of a TCP connection, with blocking calls. It closes, with no handshake, when destroyed.
class RawSocket {
 public:
  explicit RawSocket(int descriptor);
  // Connects to a port of 127.0.0.1.
  static RawSocket dial(int port);
  ~RawSocket();
  RawSocket(RawSocket&& other) noexcept;

  // As the server. The first returns the name that the client asked for, or nothing if the handshake failed.
  std::optional<std::string> accept_tls(const Certificate& certificate);
  // Reads the request and upgrades it, with a bare status line. Returns the request's target.
  std::string accept_websocket();
  // As the client. Returns the head of the answer.
  std::string request_websocket(const std::string& target);

  [[nodiscard]] int descriptor() const { return descriptor_; }

  bool write(std::string_view bytes);
  std::string read(std::size_t size);  // Shorter only at the end of the stream.
  std::string read_head();             // Up to and with the blank line.
  std::string read_to_end();
  std::optional<WsMessage> read_message();
  // Waits until the peer's kernel has everything that was written.
  void wait_until_delivered();

 private:
  int descriptor_;
  std::shared_ptr<SSL> tls_;
};

class MockServer {
 public:
  using Script = std::function<void(RawSocket&)>;
  enum class Family { kIpv4, kIpv6 };

  // Holds a free port, and refuses connections to it until start(). The port is 0 if there is no such
  // loopback.
  explicit MockServer(Family family = Family::kIpv4);
  explicit MockServer(Script script) : MockServer() { start(std::move(script)); }
  ~MockServer();
  MockServer(const MockServer&) = delete;
  MockServer& operator=(const MockServer&) = delete;

  // Runs the script on a thread of its own for each connection.
  void start(Script script);
  // Waits for the scripts, after which what they wrote down may be read.
  void finish();

  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] std::string url(const std::string& target = "/player") const;

 private:
  int listener_ = -1;
  int port_ = 0;
  std::thread acceptor_;
};

}  // namespace crewpilot::test
