#include "net/client.h"

#include <netinet/tcp.h>
#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <optional>

#include "game/files.h"
#include "net/outbox.h"
#include "net/protocol.h"

namespace crewpilot::net {
namespace {
namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
// The layers below pass this, so that each is compiled once rather than once for every operation above it.
using Done = asio::any_completion_handler<void(ErrorCode, std::size_t)>;

constexpr std::chrono::seconds kCloseLimit{1};

void complete_later(const Executor& executor, Done done, ErrorCode error, std::size_t size) {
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

}  // namespace

struct Dialer::Impl {
  EventLoop* loop;
  ClientSettings settings;
  std::optional<asio::ssl::context> tls;  // Made for the first wss:// URL.

  asio::ssl::context& tls_context() {
    if (tls) return *tls;
    asio::ssl::context& context = tls.emplace(asio::ssl::context::tls_client);
    SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
    context.set_verify_mode(asio::ssl::verify_peer);
    ErrorCode ignored;  // With nothing to trust, each handshake fails and says so.
    if (settings.trusted_certificates.empty()) {
      context.set_default_verify_paths(ignored);
    } else {
      context.load_verify_file(settings.trusted_certificates, ignored);
    }
    return context;
  }
};

Dialer::Dialer(EventLoop& loop, ClientSettings settings)
    : impl_(std::make_unique<Impl>(Impl{&loop, std::move(settings), std::nullopt})) {}
Dialer::~Dialer() = default;

// Each operation under way holds a reference, so this outlives its Client until they have all come back.
class Client::Impl : public std::enable_shared_from_this<Impl> {
 public:
  Impl(Dialer::Impl& dialer, Url url, ClientEvents events)
      : dialer_(&dialer),
        url_(std::move(url)),
        events_(std::move(events)),
        resolver_(dialer.loop->context().get_executor()),
        wire_(dialer.loop->context().get_executor(), [this] { on_drained(); }),
        socket_(wire_),
        deadline_(*dialer.loop),
        watchdog_(*dialer.loop) {}

  void start() {
    resolver_.async_resolve(url_.host, std::to_string(url_.port), tcp::resolver::numeric_service,
                            then(&Impl::on_resolved));
  }

  void send(std::string packet) {
    if (stage_ != Stage::kOpen) return;
    outbox_.add(std::move(packet));
    flush();
  }

  void close() {
    if (stage_ == Stage::kClosing) return;
    if (stage_ != Stage::kOpen) return shut();
    stage_ = Stage::kClosing;
    watchdog_.cancel();
    deadline_.after(kCloseLimit, [this] { shut(); });
    flush();
  }

 private:
  enum class Stage { kConnecting, kOpen, kClosing, kOver };
  static constexpr int kQuietChecks = 3;  // The silence limit is this many looks at the wire.

  // A completion handler that calls `step`, unless the connection is over by then.
  template <class... Args>
  std::function<void(Args...)> then(void (Impl::*step)(Args...)) {
    return [self = shared_from_this(), step](Args... args) {
      if (self->stage_ != Stage::kOver) (self.get()->*step)(args...);
    };
  }

  void on_resolved(ErrorCode error, const tcp::resolver::results_type& addresses) {
    if (error) return fail(fmt::format("cannot find the host ({}); check its spelling", error.message()));
    deadline_.after(settings().handshake_limit, [this] { end({Ending::Kind::kNotUp, "no answer"}); });
    asio::async_connect(wire_.lowest_layer(), addresses, then(&Impl::on_connected));
  }

  void on_connected(ErrorCode error, const tcp::endpoint& address) {
    // Dialling a free local port again and again can draw that same port to dial from, and connect to itself.
    if (!error && wire_.lowest_layer().local_endpoint(error) == address)
      error = asio::error::connection_refused;
    if (error) return end({Ending::Kind::kNotUp, error.message()});
    wire_.tune();
    if (url_.tls) return start_tls();
    upgrade();
  }

  void start_tls() {
    deadline_.after(settings().handshake_limit,
                    [this] { fail("it never answered the TLS handshake; use ws:// if it has no TLS"); });
    auto& stream = socket_.next_layer().start_tls(dialer_->tls_context());
    tls_ = stream.native_handle();
    // An address is checked against the certificate's addresses, and must not be sent as a server name.
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls_), url_.host.c_str()) != 1) {
      SSL_set1_host(tls_, url_.host.c_str());
      SSL_ctrl(tls_, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, url_.host.data());
    }
    stream.async_handshake(asio::ssl::stream_base::client, then(&Impl::on_tls));
  }

  void on_tls(ErrorCode error) {
    if (!error) return upgrade();
    const long verdict = SSL_get_verify_result(tls_);
    if (verdict == X509_V_OK)
      return fail(fmt::format("the TLS handshake failed ({}); use ws:// if it has no TLS", error.message()));
    const bool wrong_name =
        verdict == X509_V_ERR_HOSTNAME_MISMATCH || verdict == X509_V_ERR_IP_ADDRESS_MISMATCH;
    fail(fmt::format("its certificate is not trusted ({}); {}", X509_verify_cert_error_string(verdict),
                     wrong_name ? "use the host name that it was issued for"
                                : "if you trust it, point SSL_CERT_FILE at its issuer's certificate"));
  }

  void upgrade() {
    deadline_.after(settings().handshake_limit,
                    [this] { end(broken_handshake(url_, socket_.next_layer().greeting(), true)); });
    socket_.async_handshake(response_, url_.authority(), url_.target(), then(&Impl::on_upgraded));
  }

  void on_upgraded(ErrorCode error) {
    if (error == websocket::error::upgrade_declined)
      return end(refusal(url_, static_cast<int>(response_.result_int()), response_.body()));
    if (error) return end(broken_handshake(url_, socket_.next_layer().greeting(), false));
    stage_ = Stage::kOpen;
    deadline_.cancel();
    socket_.binary(true);
    socket_.read_message_max(0);  // No limit: a stray message is skipped piece by piece, never stored.
    watch();
    read();
  }

  // Bytes that fit go straight into the next frame; the rest of a longer message is only counted.
  void read() {
    const auto room = size_ < kFrameBytes ? asio::buffer(frames_[filling_]) + size_ : asio::buffer(overflow_);
    socket_.async_read_some(room, then(&Impl::on_read));
  }

  void on_read(ErrorCode error, std::size_t size) {
    if (error) return on_lost(error);
    size_ += size;
    if (socket_.is_message_done()) on_message(std::exchange(size_, 0));
    if (stage_ != Stage::kOver) read();
  }

  // A frame is held until it is known whether another follows it: either that one is read, or the wire runs
  // dry.
  void on_message(std::size_t size) {
    if (size != kFrameBytes || socket_.got_text()) return on_stray(size);
    if (!std::exchange(any_frame_, true) && stage_ == Stage::kOpen) deadline_.cancel();
    deliver(true);
    filling_ = 1 - filling_;
    holding_ = true;
  }

  void on_stray(std::size_t size) {
    if (any_frame_ || !other_protocol_.empty() || stage_ != Stage::kOpen) return;
    const std::string_view start(reinterpret_cast<const char*>(frames_[filling_].data()),
                                 std::min(size, kFrameBytes));
    other_protocol_ = fmt::format(
        "it sends no 128x128 frames, and seems to speak {}; use the /player URL of an Among Them server",
        guess_protocol(socket_.got_text(), start, size));
    deadline_.after(settings().first_frame_limit, [this] { fail(other_protocol_); });
  }

  // This is called from deep inside a read, where the user's code must not run.
  void on_drained() {
    if (holding_) asio::post(wire_.get_executor(), [self = shared_from_this()] { self->deliver(false); });
  }

  void deliver(bool newer_waiting) {
    if (std::exchange(holding_, false) && stage_ == Stage::kOpen)
      events_.on_frame(frames_[1 - filling_], newer_waiting);
  }

  void on_lost(ErrorCode error) {
    deliver(false);
    const std::string reason = printable(std::string_view(socket_.reason().reason.c_str()));
    const std::string said = reason.empty() ? "" : fmt::format(" (\"{}\")", reason);
    if (error == websocket::condition::protocol_violation) {
      const std::string cause = fmt::format("it broke the websocket protocol ({})", error.message());
      return any_frame_ ? end({Ending::Kind::kClosed, cause}) : fail(cause + "; check the host and port");
    }
    if (any_frame_) return end({Ending::Kind::kClosed, "it closed the connection" + said});
    if (!other_protocol_.empty()) return fail(other_protocol_);
    fail(fmt::format(
        "it dropped this player at once{}, as it does when a name or slot is taken; choose another", said));
  }

  // Counting looks rather than seconds means that a stall of this process is not taken for the server's
  // silence.
  void watch() {
    watchdog_.after(settings().silence_limit / kQuietChecks, [this] {
      quiet_checks_ = wire_.take_heard() ? 0 : quiet_checks_ + 1;
      if (quiet_checks_ >= kQuietChecks) return on_silent();
      if (quiet_checks_ > 0 && !std::exchange(pinging_, true)) socket_.async_ping({}, then(&Impl::on_pinged));
      watch();
    });
  }

  void on_pinged(ErrorCode /*error*/) { pinging_ = false; }

  void on_silent() {
    const std::string cause = fmt::format("it sent nothing for {:g} s",
                                          std::chrono::duration<double>(settings().silence_limit).count());
    if (any_frame_) return end({Ending::Kind::kClosed, cause});
    fail(cause + "; check that it is an Among Them server");
  }

  void flush() {
    if (const std::string* packet = outbox_.start()) {
      socket_.async_write(asio::buffer(*packet), then(&Impl::on_written));
    } else if (stage_ == Stage::kClosing && outbox_.idle()) {
      socket_.async_close(websocket::close_code::normal, then(&Impl::on_closed));
    }
  }

  void on_written(ErrorCode error, std::size_t /*size*/) {
    if (error) return;  // The reader is about to find out why.
    outbox_.finish();
    flush();
  }

  void on_closed(ErrorCode /*error*/) { shut(); }

  void fail(std::string cause) { end({Ending::Kind::kFailed, std::move(cause)}); }

  void end(const Ending& ending) {
    const auto self = shared_from_this();  // The event may destroy the Client.
    const bool wanted = stage_ == Stage::kConnecting || stage_ == Stage::kOpen;
    shut();
    if (wanted) events_.on_end(ending);
  }

  void shut() {
    stage_ = Stage::kOver;
    deadline_.cancel();
    watchdog_.cancel();
    resolver_.cancel();
    socket_.next_layer().close();
  }

  [[nodiscard]] const ClientSettings& settings() const { return dialer_->settings; }

  Dialer::Impl* dialer_;
  Url url_;
  ClientEvents events_;
  Stage stage_ = Stage::kConnecting;

  asio::ip::basic_resolver<tcp, Executor> resolver_;
  Wire wire_;
  websocket::stream<Transport, false> socket_;
  SSL* tls_ = nullptr;  // The transport owns it.
  websocket::response_type response_;
  Outbox outbox_;

  Timer deadline_;  // Of whichever step is under way.
  Timer watchdog_;
  int quiet_checks_ = 0;
  bool pinging_ = false;

  std::array<Frame, 2> frames_{};
  Frame overflow_{};
  int filling_ = 0;       // The other one is the held frame.
  std::size_t size_ = 0;  // Of the message being read, so far.
  bool holding_ = false;
  bool any_frame_ = false;
  std::string other_protocol_;  // The complaint, once a stray message has come before any frame.
};

Client::Client(Dialer& dialer, Url url, ClientEvents events)
    : impl_(std::make_shared<Impl>(*dialer.impl_, std::move(url), std::move(events))) {
  impl_->start();
}

Client::~Client() { impl_->close(); }

void Client::send(Buttons buttons) { impl_->send(button_packet(buttons)); }
void Client::say(std::string_view text) { impl_->send(chat_packet(text)); }
void Client::close() { impl_->close(); }

}  // namespace crewpilot::net
