// The stream beneath the client's websocket and the upload's PUT. It is slow to compile.
#pragma once

#include <boost/asio/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <optional>

#include "net/wire.h"

namespace crewpilot::net::transport {

namespace beast = boost::beast;

// `trusted_certificates` is a PEM file. If empty: the system's, or OpenSSL's SSL_CERT_FILE.
inline asio::ssl::context make_tls_context(const std::string& trusted_certificates) {
  asio::ssl::context context(asio::ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  context.set_verify_mode(asio::ssl::verify_peer);
  ErrorCode ignored;  // With nothing to trust, each handshake fails and says so.
  if (trusted_certificates.empty()) {
    context.set_default_verify_paths(ignored);
  } else {
    context.load_verify_file(trusted_certificates, ignored);
  }
  return context;
}

// A TCP connection with optional TLS. It also repairs the real server's HTTP status line.
class Transport : public StreamOf<Transport> {
 public:
  explicit Transport(Wire& wire) : wire_(&wire) {}

  Executor get_executor() { return wire_->get_executor(); }
  // The caller makes the handshake, which fails unless the server's certificate is for `host`.
  asio::ssl::stream<Wire&>& start_tls(asio::ssl::context& context, std::string host) {
    SSL* tls = tls_.emplace(*wire_, context).native_handle();
    // An address is checked against the certificate's addresses, and must not be sent as a server name.
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host.c_str()) != 1) {
      SSL_set1_host(tls, host.c_str());
      SSL_ctrl(tls, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, host.data());
    }
    return *tls_;
  }
  // X509_V_OK unless a handshake has refused the server's certificate.
  long certificate_verdict() { return tls_ ? SSL_get_verify_result(tls_->native_handle()) : X509_V_OK; }
  // The start of the server's answer, as it was sent.
  [[nodiscard]] const std::string& greeting() const { return greeting_; }

  void read(asio::mutable_buffer buffer, Done done) {
    if (greeting_.size() >= kGreetingKept) return read_below(buffer, std::move(done));
    // Beast requires a space after the status code, which the real server omits. So one is always inserted:
    // an extra space only becomes part of the reason phrase.
    if (greeting_.size() == kBareStatus.size() && !std::exchange(repaired_, true))
      return complete_later(get_executor(), std::move(done), {},
                            asio::buffer_copy(buffer, asio::buffer(" ", 1)));
    if (!repaired_) buffer = asio::buffer(buffer, kBareStatus.size() - greeting_.size());
    read_below(buffer, [this, buffer, call = std::move(done)](ErrorCode error, std::size_t size) mutable {
      greeting_.append(static_cast<const char*>(buffer.data()), size);
      // Beast would wait for the end of a header that is never coming.
      if (!kBareStatus.starts_with(std::string_view(greeting_).substr(0, std::string_view("HTTP/").size())))
        error = beast::http::error::bad_version;
      std::move(call)(error, size);
    });
  }

  void write(asio::const_buffer buffer, Done done) {
    if (tls_) return tls_->async_write_some(buffer, Unwrapped{std::move(done)});
    wire_->write(buffer, std::move(done));
  }

  // Beast calls this after the close handshake. The client closes the socket itself, and waits for nothing
  // more.
  template <class Handler>
  friend void async_teardown(beast::role_type /*role*/, Transport& transport, Handler&& handler) {
    asio::post(transport.get_executor(),
               beast::bind_front_handler(std::forward<Handler>(handler), ErrorCode()));
  }
  friend void beast_close_socket(Transport& transport) { transport.close(); }
  void close() {
    ErrorCode ignored;
    wire_->lowest_layer().close(ignored);
  }

 private:
  static constexpr std::string_view kBareStatus = "HTTP/1.1 403";
  static constexpr std::size_t kGreetingKept = 1024;

  // Hides a handler's type-erased executor, which Asio's TLS operations cannot track work on.
  struct Unwrapped {
    Done done;
    void operator()(ErrorCode error, std::size_t size) { std::move(done)(error, size); }
  };

  void read_below(asio::mutable_buffer buffer, Done done) {
    if (tls_) return tls_->async_read_some(buffer, Unwrapped{std::move(done)});
    wire_->read(buffer, std::move(done));
  }

  Wire* wire_;
  std::optional<asio::ssl::stream<Wire&>> tls_;
  std::string greeting_;
  bool repaired_ = false;
};

}  // namespace crewpilot::net::transport
