#include "tests/support/mock_server.h"

#include <arpa/inet.h>
#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <csignal>

#include "game/bitscreen/frame.h"
#include "game/bitscreen/protocol.h"

namespace crewpilot::test {
namespace {

// It only keeps a broken test from hanging.
constexpr timeval kPatience{.tv_sec = 120, .tv_usec = 0};

const unsigned char* as_unsigned(const std::string& text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

// RFC 6455, section 4.2.2.
std::string accept_key(const std::string& key) {
  const std::string salted = key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  unsigned char digest[SHA_DIGEST_LENGTH];
  SHA1(as_unsigned(salted), salted.size(), digest);
  unsigned char encoded[32];
  return {reinterpret_cast<const char*>(encoded),
          static_cast<std::size_t>(EVP_EncodeBlock(encoded, digest, sizeof digest))};
}

std::string between(const std::string& text, const std::string& before, const std::string& after) {
  const std::size_t found = text.find(before);
  if (found == std::string::npos) return "";
  const std::size_t start = found + before.size();
  return text.substr(start, text.find(after, start) - start);
}

sockaddr_in loopback(int port) {
  return {.sin_family = AF_INET,
          .sin_port = htons(static_cast<std::uint16_t>(port)),
          .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

}  // namespace

std::string ws_frame(std::string_view payload, int opcode, bool last, bool masked) {
  const std::size_t size = payload.size();
  const int length_bytes = size < 126 ? 0 : size < 65536 ? 2 : 8;
  const std::size_t length_code = length_bytes == 0 ? size : length_bytes == 2 ? 126 : 127;
  std::string frame = {static_cast<char>((last ? 128 : 0) | opcode),
                       static_cast<char>((masked ? 128 : 0) | length_code)};
  for (int i = length_bytes - 1; i >= 0; --i) frame += static_cast<char>(size >> (8 * i));
  if (masked) frame.append(4, '\0');  // A key of zero leaves the payload as it is.
  return frame.append(payload);
}

std::string ws_picture(int fill) { return ws_frame(std::string(kFrameBytes, static_cast<char>(fill))); }

net::MessageFilter pictures_only() {
  return {kBitscreen.accepts, kBitscreen.max_message_bytes, std::string(kBitscreen.message_name),
          "a mock server"};
}

Certificate::Certificate(const std::string& subject_alt_name)
    : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
  const std::shared_ptr<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"), EVP_PKEY_free);
  const std::shared_ptr<X509> owner(X509_new(), X509_free);
  X509* made = owner.get();
  X509_set_version(made, X509_VERSION_3);
  X509_gmtime_adj(X509_getm_notBefore(made), -3600);
  X509_gmtime_adj(X509_getm_notAfter(made), 3600);
  X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "O", MBSTRING_ASC, as_unsigned("test"), -1, -1, 0);
  X509_set_issuer_name(made, X509_get_subject_name(made));
  X509_set_pubkey(made, key.get());
  X509_EXTENSION* names =
      X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, subject_alt_name.c_str());
  X509_add_ext(made, names, -1);
  X509_EXTENSION_free(names);
  X509_sign(made, key.get(), nullptr);
  SSL_CTX_use_certificate(context_.get(), made);
  SSL_CTX_use_PrivateKey(context_.get(), key.get());
  const std::shared_ptr<BIO> file(BIO_new_file(pem_file().c_str(), "w"), BIO_free);
  PEM_write_bio_X509(file.get(), made);
}

RawSocket::RawSocket(int descriptor) : descriptor_(descriptor) {
  std::signal(SIGPIPE, SIG_IGN);
  const int on = 1;
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &kPatience, sizeof kPatience);
  setsockopt(descriptor_, SOL_SOCKET, SO_SNDTIMEO, &kPatience, sizeof kPatience);
}

RawSocket RawSocket::dial(int port) {
  RawSocket made(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address = loopback(port);
  if (connect(made.descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    throw std::runtime_error("nothing listens on port " + std::to_string(port));
  return made;
}

RawSocket::~RawSocket() {
  if (descriptor_ >= 0) close(descriptor_);
}

RawSocket::RawSocket(RawSocket&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), tls_(std::move(other.tls_)) {}

std::optional<std::string> RawSocket::accept_tls(const Certificate& certificate) {
  tls_.reset(SSL_new(certificate.server_context()), SSL_free);
  SSL_set_fd(tls_.get(), descriptor_);
  if (SSL_accept(tls_.get()) != 1) return std::nullopt;
  const char* name = SSL_get_servername(tls_.get(), TLSEXT_NAMETYPE_host_name);
  return name == nullptr ? "" : name;
}

std::string RawSocket::accept_websocket() {
  const std::string request = read_head();
  write("HTTP/1.1 101\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: " +
        accept_key(between(request, "Sec-WebSocket-Key: ", "\r")) + "\r\n\r\n");
  return between(request, "GET ", " ");
}

std::string RawSocket::request_websocket(const std::string& target) {
  write("GET " + target +
        " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
  return read_head();
}

bool RawSocket::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = tls_ ? SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()))
                              : send(descriptor_, bytes.data(), bytes.size(), 0);
    if (sent <= 0) return false;
    bytes.remove_prefix(sent);
  }
  return true;
}

std::string RawSocket::read(std::size_t size) {
  std::string bytes(size, '\0');
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t got = tls_ ? SSL_read(tls_.get(), &bytes[filled], static_cast<int>(size - filled))
                             : recv(descriptor_, &bytes[filled], size - filled, 0);
    if (got < 0 && !tls_ && errno == EINTR) continue;
    if (got <= 0) break;
    filled += got;
  }
  bytes.resize(filled);
  return bytes;
}

std::string RawSocket::read_head() {
  std::string head;
  while (!head.ends_with("\r\n\r\n")) {
    const std::string byte = read(1);
    if (byte.empty()) break;
    head += byte;
  }
  return head;
}

std::string RawSocket::read_to_end() {
  std::string all;
  for (std::string part = read(4096); !part.empty(); part = read(4096)) all += part;
  return all;
}

std::optional<WsMessage> RawSocket::read_message() {
  const std::string head = read(2);
  if (head.size() < 2) return std::nullopt;
  std::size_t size = head[1] & 127;
  if (size >= 126) {
    const std::string length = read(size == 126 ? 2 : 8);
    size = 0;
    for (const char byte : length) size = size << 8 | static_cast<unsigned char>(byte);
  }
  const std::string key = (head[1] & 128) != 0 ? read(4) : std::string(4, '\0');
  WsMessage message{head[0] & 15, read(size)};
  if (key.size() < 4 || message.bytes.size() < size) return std::nullopt;
  for (std::size_t i = 0; i < size; ++i) message.bytes[i] = static_cast<char>(message.bytes[i] ^ key[i % 4]);
  return message;
}

void RawSocket::wait_until_delivered() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(kPatience.tv_sec);
  int unacknowledged = 0;
  while (ioctl(descriptor_, SIOCOUTQ, &unacknowledged) == 0 && unacknowledged > 0 &&
         std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

MockServer::MockServer(Family family) {
  const bool ipv6 = family == Family::kIpv6;
  listener_ = socket(ipv6 ? AF_INET6 : AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in four = loopback(0);
  sockaddr_in6 six{.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback};
  auto* address = ipv6 ? reinterpret_cast<sockaddr*>(&six) : reinterpret_cast<sockaddr*>(&four);
  socklen_t size = ipv6 ? sizeof six : sizeof four;
  if (bind(listener_, address, size) == 0 && getsockname(listener_, address, &size) == 0)
    port_ = ntohs(ipv6 ? six.sin6_port : four.sin_port);
}

MockServer::~MockServer() {
  finish();
  close(listener_);
}

void MockServer::start(Script script) {
  listen(listener_, SOMAXCONN);
  acceptor_ = std::thread([this, run = std::move(script)] {
    std::vector<std::jthread> scripts;
    for (int peer = 0; (peer = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      scripts.emplace_back([&run, peer] {
        RawSocket connection(peer);
        run(connection);
      });
    }
  });
}

void MockServer::finish() {
  shutdown(listener_, SHUT_RDWR);
  if (acceptor_.joinable()) acceptor_.join();
}

std::string MockServer::url(const std::string& target) const {
  return "ws://127.0.0.1:" + std::to_string(port_) + target;
}

}  // namespace crewpilot::test
