#include "net/client.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/recycling_allocator.hpp>
#include <optional>

#include "net/outbox.h"
#include "net/transport.h"

namespace crewpilot::net {
namespace {
using namespace transport;
namespace websocket = beast::websocket;

constexpr std::chrono::milliseconds kCloseLimit{500};
constexpr std::size_t kFirstBufferBytes = 8192;
constexpr std::size_t kLargestKeptBuffer = 1 << 17;

// What a server seems to speak, from the start of a message that was skipped.
std::string guess_protocol(bool is_text, Message start, std::size_t whole_size) {
  const std::string_view text(reinterpret_cast<const char*>(start.data()), start.size());
  if (text.starts_with('{') || text.starts_with('[')) return "a JSON protocol";
  if (is_text) return text.starts_with("reward ") ? "the reward protocol" : "a text protocol";
  // The records of the sprite protocol have the tags 1 to 6.
  if (!start.empty() && start[0] >= 1 && start[0] <= 6) return "the sprite protocol";
  return fmt::format("another binary protocol (a message of {} bytes)", whole_size);
}

}  // namespace

struct Dialer::Impl {
  EventLoop* loop;
  ClientSettings settings;
  std::optional<asio::ssl::context> tls;  // Made for the first wss:// URL.

  asio::ssl::context& tls_context() {
    if (!tls) tls.emplace(make_tls_context(settings.trusted_certificates));
    return *tls;
  }
};

Dialer::Dialer(EventLoop& loop, ClientSettings settings)
    : impl_(std::make_unique<Impl>(Impl{&loop, std::move(settings), std::nullopt})) {}
Dialer::~Dialer() = default;

// Each operation under way holds a reference, so this outlives its Client until they have all come back.
class Client::Impl : public std::enable_shared_from_this<Impl> {
 public:
  Impl(Dialer::Impl& dialer, Url url, MessageFilter filter, ClientEvents events)
      : dialer_(&dialer),
        url_(std::move(url)),
        filter_(std::move(filter)),
        events_(std::move(events)),
        resolver_(dialer.loop->context().get_executor()),
        wire_(dialer.loop->context().get_executor(), [this] { deliver(false); }),
        transport_(wire_),
        socket_(transport_),
        deadline_(*dialer.loop),
        watchdog_(*dialer.loop) {}

  void start() {
    wire_.belong_to(weak_from_this());
    // An address needs no resolver, nor the thread that one starts.
    ErrorCode not_an_address;
    const tcp::endpoint address(asio::ip::make_address(url_.host, not_an_address), url_.port);
    if (!not_an_address) return on_resolved({}, tcp::resolver::results_type::create(address, url_.host, ""));
    resolver_.async_resolve(url_.host, std::to_string(url_.port), tcp::resolver::numeric_service,
                            then(&Impl::on_resolved));
  }

  void limit_messages(std::size_t max_bytes) { filter_.max_bytes = max_bytes; }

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
  struct Then {
    // Every layer takes its memory from here, so the same few blocks serve each message.
    using allocator_type = asio::recycling_allocator<void>;
    [[nodiscard]] allocator_type get_allocator() const { return {}; }

    std::shared_ptr<Impl> self;
    void (Impl::*step)(Args...);
    void operator()(Args... args) const {
      if (self->stage_ != Stage::kOver) (self.get()->*step)(args...);
    }
  };
  template <class... Args>
  Then<Args...> then(void (Impl::*step)(Args...)) {
    return {shared_from_this(), step};
  }

  void on_resolved(ErrorCode error, const tcp::resolver::results_type& addresses) {
    if (error) {
      return fail(fmt::format("cannot find the host ({}); check its spelling", error.message()),
                  Ending::Sign::kUnknownHost);
    }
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
    auto& stream = transport_.start_tls(dialer_->tls_context(), url_.host);
    stream.async_handshake(asio::ssl::stream_base::client, then(&Impl::on_tls));
  }

  void on_tls(ErrorCode error) {
    if (!error) return upgrade();
    const long verdict = transport_.certificate_verdict();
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
                    [this] { end(broken_handshake(url_, transport_.greeting(), true)); });
    socket_->async_handshake(response_, url_.authority(), url_.target(), then(&Impl::on_upgraded));
  }

  void on_upgraded(ErrorCode error) {
    if (error == websocket::error::upgrade_declined)
      return end(refusal(url_, static_cast<int>(response_.result_int()), response_.body()));
    if (error) return end(broken_handshake(url_, transport_.greeting(), false));
    stage_ = Stage::kOpen;
    deadline_.cancel();
    socket_->binary(true);
    socket_->read_message_max(0);  // No limit: a stray message is skipped piece by piece, never stored.
    watch();
    read();
  }

  // Bytes within the filter's limit go straight into a buffer. The rest of a longer message is only counted.
  void read() {
    StoredMessage& buffer = buffers_[filling_];
    if (size_ == buffer.size() && size_ < filter_.max_bytes)
      buffer.resize(std::min(filter_.max_bytes, std::max(kFirstBufferBytes, 2 * size_)));
    const auto room = size_ < buffer.size() ? asio::buffer(buffer) + size_ : asio::buffer(overflow_);
    socket_->async_read_some(room, then(&Impl::on_read));
  }

  void on_read(ErrorCode error, std::size_t size) {
    if (error) return on_lost(error);
    size_ += size;
    if (socket_->is_message_done()) on_message(std::exchange(size_, 0));
    if (stage_ != Stage::kOver) read();
  }

  // A message is held until it is known whether another follows it: either that one is read, or the wire runs
  // dry.
  void on_message(std::size_t size) {
    const Message message(buffers_[filling_].data(), std::min(size, buffers_[filling_].size()));
    if (size > message.size() || socket_->got_text() || !filter_.accepts(message))
      return on_stray(message, size);
    if (!std::exchange(any_accepted_, true) && stage_ == Stage::kOpen) deadline_.cancel();
    deliver(true);
    filling_ = 1 - filling_;
    held_ = message;
    holding_ = true;
  }

  void on_stray(Message start, std::size_t size) {
    if (any_accepted_ || !other_protocol_.empty() || stage_ != Stage::kOpen) return;
    other_protocol_ =
        fmt::format("it sends no {}, and seems to speak {}; use the /player URL of {}", filter_.message_name,
                    guess_protocol(socket_->got_text(), start, size), filter_.server_name);
    deadline_.after(settings().first_message_limit, [this] { fail(other_protocol_); });
  }

  void deliver(bool newer_waiting) {
    if (std::exchange(holding_, false) && stage_ == Stage::kOpen) events_.on_message(held_, newer_waiting);
    // A stream may open with one message that is far larger than the rest.
    if (StoredMessage& spent = buffers_[1 - filling_]; spent.size() > kLargestKeptBuffer)
      spent = StoredMessage();
  }

  void on_lost(ErrorCode error) {
    deliver(false);
    const std::string reason = first_line(url_, socket_->reason().reason.c_str());
    const std::string said = reason.empty() ? "" : fmt::format(" (\"{}\")", reason);
    if (error == websocket::condition::protocol_violation) {
      const std::string cause = fmt::format("it broke the websocket protocol ({})", error.message());
      return any_accepted_ ? end({Ending::Kind::kClosed, cause}) : fail(cause + "; check the host and port");
    }
    if (any_accepted_)
      return end({Ending::Kind::kClosed, "it closed the connection" + said, Ending::Sign::kHungUp});
    if (!other_protocol_.empty()) return fail(other_protocol_);
    fail(fmt::format(
             "it dropped this player at once{}, as it does when a name or slot is taken; choose another",
             said),
         Ending::Sign::kHungUp);
  }

  // Counting looks rather than seconds means that a stall of this process is not taken for the server's
  // silence.
  void watch() {
    watchdog_.after(settings().silence_limit / kQuietChecks, [this] {
      quiet_checks_ = wire_.take_heard() ? 0 : quiet_checks_ + 1;
      if (quiet_checks_ >= kQuietChecks) return on_silent();
      if (quiet_checks_ > 0 && !std::exchange(pinging_, true))
        socket_->async_ping({}, then(&Impl::on_pinged));
      watch();
    });
  }

  void on_pinged(ErrorCode /*error*/) { pinging_ = false; }

  void on_silent() {
    const std::string cause = fmt::format("it sent nothing for {:g} s",
                                          std::chrono::duration<double>(settings().silence_limit).count());
    if (any_accepted_) return end({Ending::Kind::kClosed, cause});
    fail(cause + "; check that it is " + filter_.server_name);
  }

  void flush() {
    if (const std::string* packet = outbox_.start()) {
      socket_->async_write(asio::buffer(*packet), then(&Impl::on_written));
    } else if (stage_ == Stage::kClosing && outbox_.idle()) {
      socket_->async_close(websocket::close_code::normal, then(&Impl::on_closed));
    }
  }

  void on_written(ErrorCode error, std::size_t /*size*/) {
    if (error) return;  // The reader is about to find out why.
    outbox_.finish();
    flush();
  }

  void on_closed(ErrorCode /*error*/) { shut(); }

  void fail(std::string cause, Ending::Sign sign = Ending::Sign::kNone) {
    end({Ending::Kind::kFailed, std::move(cause), sign});
  }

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
    transport_.close();
    // As in the server: only this frees operations that Beast has left waiting for each other.
    asio::post(wire_.get_executor(), [self = shared_from_this()] { self->socket_.reset(); });
  }

  [[nodiscard]] const ClientSettings& settings() const { return dialer_->settings; }

  Dialer::Impl* dialer_;
  Url url_;
  MessageFilter filter_;
  ClientEvents events_;
  Stage stage_ = Stage::kConnecting;

  asio::ip::basic_resolver<tcp, Executor> resolver_;
  Wire wire_;
  Transport transport_;
  std::optional<websocket::stream<Transport&, false>> socket_;  // Until it is over.
  websocket::response_type response_;
  Outbox outbox_;

  Timer deadline_;  // Of whichever step is under way.
  Timer watchdog_;
  int quiet_checks_ = 0;
  bool pinging_ = false;

  std::array<StoredMessage, 2> buffers_;
  Message held_;
  std::array<char, 1024> overflow_{};
  int filling_ = 0;       // The other buffer has the held message.
  std::size_t size_ = 0;  // Of the message being read, so far.
  bool holding_ = false;
  bool any_accepted_ = false;
  std::string other_protocol_;  // The complaint, once a stray message has come before any other.
};

Client::Client(Dialer& dialer, Url url, MessageFilter filter, ClientEvents events)
    : impl_(std::make_shared<Impl>(*dialer.impl_, std::move(url), std::move(filter), std::move(events))) {
  impl_->start();
}

Client::~Client() { impl_->close(); }

void Client::send(std::string packet) { impl_->send(std::move(packet)); }
void Client::limit_messages(std::size_t max_bytes) { impl_->limit_messages(max_bytes); }
void Client::close() { impl_->close(); }

}  // namespace crewpilot::net
