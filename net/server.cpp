#include "net/server.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "net/outbox.h"
#include "net/quick_ack.h"

namespace crewpilot::net {
namespace {
namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;

constexpr std::chrono::seconds kRequestLimit{30};
constexpr std::chrono::seconds kPeerCloseLimit{2};
constexpr std::chrono::milliseconds kGoodbyeLimit{250};
constexpr std::chrono::milliseconds kAcceptRetry{100};

std::string http_text(const Reply& reply, bool with_body) {
  return fmt::format(
      "HTTP/1.1 {} {}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n"
      "Cache-Control: no-cache\r\nConnection: close\r\n\r\n{}",
      reply.status, std::string(http::obsolete_reason(http::int_to_status(reply.status))), reply.text.size(),
      with_body ? reply.text : "");
}

// Beast checks these too, but only after the peer has been given a seat, perhaps displacing another player.
bool can_upgrade(const http::request_header<>& header) {
  constexpr std::size_t kMostKeyBytes = 24;
  const beast::string_view key = header[http::field::sec_websocket_key];
  return header.version() == 11 && header.count(http::field::host) > 0 && !key.empty() &&
         key.size() <= kMostKeyBytes && header[http::field::sec_websocket_version] == "13";
}

}  // namespace

struct Server::Impl : std::enable_shared_from_this<Impl> {
  Impl(EventLoop& event_loop, ServerEvents server_events)
      : loop(&event_loop),
        events(std::move(server_events)),
        acceptor(event_loop.context().get_executor()),
        retry(event_loop) {}

  void accept();
  [[nodiscard]] std::shared_ptr<Peer> find(PeerId id) const {
    const auto found = peers.find(id);
    return found == peers.end() ? nullptr : found->second.lock();
  }

  EventLoop* loop;
  ServerEvents events;
  asio::basic_socket_acceptor<tcp, Executor> acceptor;
  Timer retry;
  std::map<PeerId, std::weak_ptr<Peer>> peers;  // Owned by their pending operations.
  PeerId next_id = 1;
};

class Server::Peer : public std::enable_shared_from_this<Peer> {
 public:
  Peer(std::shared_ptr<Impl> server, PeerId id, Socket socket)
      : server_(std::move(server)),
        id_(id),
        tcp_(std::move(socket)),
        socket_(tcp_),
        deadline_(*server_->loop) {}

  void start() {
    ErrorCode ignored;
    tcp_.set_option(tcp::no_delay(true), ignored);
    deadline_.after(kRequestLimit, [this] { lose(); });
    http::async_read_header(tcp_, buffer_, parser_, then(&Peer::on_header));
  }

  void send(std::string message) {
    if (!accepted_ || closing_) return;
    outbox_.add(std::move(message));
    flush();
  }

  void ping() {
    ping_due_ = true;
    flush();
  }

  [[nodiscard]] bool has_unsent() const { return !outbox_.idle(); }

  void close() {
    if (!accepted_) return shut();
    if (std::exchange(closing_, true)) return;
    deadline_.after(kPeerCloseLimit, [this] { shut(); });
    flush();
  }

  // A peer that is dropped during its handshake still gets the upgrade first, as from the real server.
  void drop() {
    dropped_ = true;
    if (open_) shut();
  }

 private:
  template <class... Args>
  std::function<void(Args...)> then(void (Peer::*step)(Args...)) {
    return [self = shared_from_this(), step](Args... args) {
      if (!self->over_) (self.get()->*step)(args...);
    };
  }

  void on_header(ErrorCode error, std::size_t /*size*/) {
    if (error) return reply({400, "This is not a valid HTTP request.\n"});
    const auto& header = parser_.get();
    const Request request{std::string(header.method_string()), parse_target(std::string(header.target())),
                          websocket::is_upgrade(header)};
    if (request.wants_websocket && !can_upgrade(header))
      return reply({400, "A websocket needs HTTP/1.1, a Host, a Sec-WebSocket-Key and version 13.\n"});
    const std::optional<Reply> answer = server_->events.on_request(id_, request);
    if (answer) return reply(*answer);
    accepted_ = true;
    socket_->binary(true);
    socket_->auto_fragment(false);
    socket_->read_message_max(kMaxMessageBytes);
    socket_->control_callback([this](websocket::frame_type kind, beast::string_view /*payload*/) {
      if (kind == websocket::frame_type::pong) on_pong();
      // After a peer's close frame, Beast would wait for ever for it to close its socket too.
      if (kind == websocket::frame_type::close && !closing_)
        deadline_.after(kGoodbyeLimit, [this] { lose(); });
    });
    socket_->async_accept(header, then(&Peer::on_upgraded));
  }

  void reply(const Reply& answer) {
    reply_ = http_text(answer, parser_.get().method() != http::verb::head);
    asio::async_write(tcp_, asio::buffer(reply_), then(&Peer::on_replied));
  }

  void on_replied(ErrorCode error, std::size_t size) {
    ErrorCode ignored;
    tcp_.shutdown(Socket::shutdown_send, ignored);
    deadline_.after(kPeerCloseLimit, [this] { shut(); });
    discard(error, size);
  }

  // Closing a socket with unread input resets it, which can cost the peer the reply.
  void discard(ErrorCode error, std::size_t /*size*/) {
    if (error) return shut();
    tcp_.async_read_some(buffer_.prepare(4096), then(&Peer::discard));
  }

  void on_upgraded(ErrorCode error) {
    if (error || dropped_) return lose();
    open_ = true;
    if (!closing_) deadline_.cancel();
    read();
    flush();
  }

  void read() {
    buffer_.clear();
    socket_->async_read(buffer_, then(&Peer::on_read));
  }

  void on_read(ErrorCode error, std::size_t size) {
    if (error) return lose();
    acknowledge_now(tcp_.native_handle());
    if (socket_->got_binary() && !closing_)
      server_->events.on_message(id_, {static_cast<const char*>(buffer_.data().data()), size});
    if (!over_) read();
  }

  void on_pong() {
    acknowledge_now(tcp_.native_handle());
    if (server_->events.on_pong && !closing_ && !over_) server_->events.on_pong(id_);
  }

  void flush() {
    if (!open_) return;
    if (const std::string* message = outbox_.start()) {
      socket_->async_write(asio::buffer(*message), then(&Peer::on_written));
    } else if (closing_ && outbox_.idle()) {
      socket_->async_close(websocket::close_code::normal, then(&Peer::on_closed));
    } else if (ping_due_ && !pinging_ && outbox_.idle()) {
      ping_due_ = false;
      pinging_ = true;
      socket_->async_ping({}, then(&Peer::on_pinged));
    }
  }

  void on_pinged(ErrorCode error) {
    if (error) return lose();
    pinging_ = false;
    if (!closing_) flush();
  }

  void on_written(ErrorCode error, std::size_t /*size*/) {
    if (error) return lose();
    outbox_.finish();
    flush();
  }

  void on_closed(ErrorCode /*error*/) { shut(); }

  void lose() {
    shut();
    if (accepted_ && !closing_ && !dropped_) server_->events.on_close(id_);
  }

  void shut() {
    over_ = true;
    deadline_.cancel();
    ErrorCode ignored;
    tcp_.close(ignored);
    server_->peers.erase(id_);
    // When both ends close at once, Beast can leave its read and its close waiting for each other. They would
    // keep the loop running for ever, and only destroying the stream frees them.
    asio::post(tcp_.get_executor(), [self = shared_from_this()] { self->socket_.reset(); });
  }

  std::shared_ptr<Impl> server_;
  PeerId id_;
  Socket tcp_;
  std::optional<websocket::stream<Socket&, false>> socket_;  // Reset when the connection ends.
  Timer deadline_;
  beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  std::string reply_;
  Outbox outbox_;

  bool accepted_ = false;  // on_request accepted it as a websocket.
  bool open_ = false;      // The handshake is also complete.
  bool ping_due_ = false, pinging_ = false;
  bool closing_ = false, dropped_ = false, over_ = false;
};

void Server::Impl::accept() {
  acceptor.async_accept([this, self = shared_from_this()](ErrorCode error, Socket socket) {
    if (!acceptor.is_open()) return;
    // Most likely it is out of file descriptors, and trying again at once would spin.
    if (error) return retry.after(kAcceptRetry, [this] { accept(); });
    const auto peer = std::make_shared<Peer>(self, next_id, std::move(socket));
    peers.emplace(next_id++, peer);
    peer->start();
    accept();
  });
}

Server::Server(EventLoop& loop, ServerEvents events)
    : impl_(std::make_shared<Impl>(loop, std::move(events))) {}
Server::~Server() { close(); }

Result<Url> Server::listen(const std::string& host, int port) {
  Result<Url> url = url_of(host, std::max(port, 1));
  if (!url) return url;
  ErrorCode error;
  const auto addresses =
      tcp::resolver(impl_->loop->context()).resolve(url->host, std::to_string(port), error);
  if (error) return bad_input("cannot listen on {}: {}; check its spelling", url->host, error.message());

  const tcp::endpoint address = *addresses.begin();
  auto& acceptor = impl_->acceptor;
  acceptor.open(address.protocol(), error);
  if (!error) acceptor.set_option(tcp::acceptor::reuse_address(true), error);
  if (!error) acceptor.bind(address, error);
  if (!error) acceptor.listen(asio::socket_base::max_listen_connections, error);
  if (error) {
    const bool port_at_fault = error == asio::error::address_in_use || error == asio::error::access_denied;
    return failure(
        "cannot listen on port {} of {}: {}; {}", port, url->host, error.message(),
        port_at_fault ? "choose another port, or 0 for a free one" : "use an address of this machine");
  }
  url->port = acceptor.local_endpoint().port();
  impl_->accept();
  return url;
}

void Server::send(PeerId peer, std::string message) {
  if (const auto found = impl_->find(peer)) found->send(std::move(message));
}

void Server::ping(PeerId peer) {
  if (const auto found = impl_->find(peer)) found->ping();
}

bool Server::has_unsent(PeerId peer) const {
  const auto found = impl_->find(peer);
  return found && found->has_unsent();
}

void Server::drop(PeerId peer) {
  if (const auto found = impl_->find(peer)) found->drop();
}

void Server::close() {
  ErrorCode ignored;
  impl_->acceptor.close(ignored);
  impl_->retry.cancel();
  for (const auto& entry : std::exchange(impl_->peers, {})) {
    if (const auto peer = entry.second.lock()) peer->close();
  }
}

}  // namespace crewpilot::net
