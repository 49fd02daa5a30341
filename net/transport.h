// The layers beneath the client's websocket: TCP, TLS and a repair. Only client.cpp includes this.
#pragma once

#include <netinet/tcp.h>
#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <optional>

namespace crewpilot::net::transport {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
// The layers below pass this, so that each is compiled once rather than once for every operation above it.
using Done = asio::any_completion_handler<void(ErrorCode, std::size_t)>;

inline void complete_later(const Executor& executor, Done done, ErrorCode error, std::size_t size) {
  asio::post(executor, [call = std::move(done), error, size]() mutable { std::move(call)(error, size); });
}

// Gives a layer with read() and write() the interface of an Asio stream.
template <class Layer>
class StreamOf {
 public:
  using executor_type = Executor;

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    static_cast<Layer*>(this)->read(first_with_room(buffers), Done(std::forward<Handler>(handler)));
  }

  // The pieces are joined, so that a websocket header and its payload leave in one segment or TLS record.
  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    joined_.resize(asio::buffer_size(buffers));
    asio::buffer_copy(asio::buffer(joined_), buffers);
    static_cast<Layer*>(this)->write(asio::buffer(joined_), Done(std::forward<Handler>(handler)));
  }

 private:
  template <class Buffers>
  static asio::mutable_buffer first_with_room(const Buffers& buffers) {
    for (auto i = asio::buffer_sequence_begin(buffers); i != asio::buffer_sequence_end(buffers); ++i) {
      if (asio::mutable_buffer(*i).size() != 0) return *i;
    }
    return {};
  }

  std::string joined_;
};

// The TCP socket, below TLS if there is any.
class Wire : public StreamOf<Wire> {
 public:
  using lowest_layer_type = Socket;

  // `on_drained` is called when a read finds that everything received so far has been taken.
  Wire(const Executor& executor, std::function<void()> on_drained)
      : socket_(executor), on_drained_(std::move(on_drained)) {}

  Executor get_executor() { return socket_.get_executor(); }
  Socket& lowest_layer() { return socket_; }
  // Whether any byte has come since the last call.
  bool take_heard() { return std::exchange(heard_, false); }

  void tune() {
    ErrorCode ignored;
    socket_.set_option(tcp::no_delay(true), ignored);
    socket_.non_blocking(true, ignored);
  }

  void read(asio::mutable_buffer buffer, Done done) {
    ErrorCode error;
    const std::size_t size = socket_.read_some(buffer, error);
    if (error != asio::error::would_block) {
      note_read(size);
      return complete_later(get_executor(), std::move(done), error, size);
    }
    on_drained_();
    socket_.async_read_some(buffer, [this, call = std::move(done)](ErrorCode late, std::size_t got) mutable {
      note_read(got);
      std::move(call)(late, got);
    });
  }

  // A failed write is reported as done. Beast would give up reading too, and lose the frames still queued
  // from a server that has exited, the game-over screen among them. The reader meets the same end after
  // those.
  void write(asio::const_buffer buffer, Done done) {
    socket_.async_write_some(buffer,
                             [buffer, call = std::move(done)](ErrorCode error, std::size_t size) mutable {
                               std::move(call)(ErrorCode(), error ? buffer.size() : size);
                             });
  }

 private:
  // The real server writes a message's header and body separately, with Nagle's algorithm on, so a delayed
  // ACK makes frames arrive in pairs and most inputs act a tick late. Linux drops quick-ACK mode of its own
  // accord, so it is asked for after every read.
  void note_read(std::size_t size) {
    if (size == 0) return;
    heard_ = true;
#ifdef TCP_QUICKACK
    const int on = 1;
    setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
#endif
  }

  Socket socket_;
  std::function<void()> on_drained_;
  bool heard_ = false;
};

// What the websocket runs on: the wire, with or without TLS, and a repair of the server's status line.
class Transport : public StreamOf<Transport> {
 public:
  explicit Transport(Wire& wire) : wire_(&wire) {}

  Executor get_executor() { return wire_->get_executor(); }
  asio::ssl::stream<Wire&>& start_tls(asio::ssl::context& context) { return tls_.emplace(*wire_, context); }
  // The start of the server's answer, as it was sent.
  [[nodiscard]] const std::string& greeting() const { return greeting_; }

  void read(asio::mutable_buffer buffer, Done done) {
    if (greeting_.size() >= kGreetingKept) return read_below(buffer, std::move(done));
    // Beast insists on a space after the status code, which the real server leaves out. One is always put
    // there: a spare one only begins the reason phrase.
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
    if (tls_) return tls_->async_write_some(buffer, unwrapped(std::move(done)));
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
  static Unwrapped unwrapped(Done done) { return {std::move(done)}; }

  void read_below(asio::mutable_buffer buffer, Done done) {
    if (tls_) return tls_->async_read_some(buffer, unwrapped(std::move(done)));
    wire_->read(buffer, std::move(done));
  }

  Wire* wire_;
  std::optional<asio::ssl::stream<Wire&>> tls_;
  std::string greeting_;
  bool repaired_ = false;
};

}  // namespace crewpilot::net::transport
