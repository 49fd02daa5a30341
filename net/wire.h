// The client's TCP socket as an Asio stream, below TLS if there is any. Only transport.h includes this.
#pragma once

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <functional>
#include <memory>
#include <string>

#include "game/bitscreen/frame.h"
#include "net/quick_ack.h"

namespace crewpilot::net::transport {

namespace asio = boost::asio;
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

// Beast reads a frame in several pieces, and Asio would spend a system call and a turn of the loop on each.
// So this receives all that there is at once, and serves the pieces, and the answer's write, within one turn.
class Wire : public StreamOf<Wire> {
 public:
  using lowest_layer_type = Socket;

  // `on_drained` is called when everything received so far has been taken, and never inside an operation.
  Wire(const Executor& executor, std::function<void()> on_drained)
      : socket_(executor), on_drained_(std::move(on_drained)) {}
  // Before any operation. The owner is kept alive while the loop may call back.
  void belong_to(std::weak_ptr<void> owner) { owner_ = std::move(owner); }

  Executor get_executor() { return socket_.get_executor(); }
  Socket& lowest_layer() { return socket_; }
  // Whether any byte has arrived since the last call.
  bool take_heard() { return std::exchange(heard_, false); }

  void tune() {
    ErrorCode ignored;
    socket_.set_option(tcp::no_delay(true), ignored);
    socket_.non_blocking(true, ignored);
  }

  void read(asio::mutable_buffer buffer, Done done) {
    // TLS makes an empty read just to be called back, even while a real one is under way.
    if (buffer.size() == 0) return complete_later(get_executor(), std::move(done), {}, 0);
    room_ = buffer;
    reader_.swap(done);  // In Boost 1.81, assigning one recurses for ever.
    work_soon();
  }

  // A failed write is reported as a success. Otherwise Beast would stop reading too, and lose the frames
  // still queued from a server that has exited, including the game-over screen. The reader sees the failure
  // after those frames.
  void write(asio::const_buffer buffer, Done done) {
    ErrorCode error;
    const std::size_t size = socket_.write_some(buffer, error);
    if (error == asio::error::would_block) {
      return socket_.async_wait(
          Socket::wait_write,
          [this, buffer, call = std::move(done)](ErrorCode) mutable { write(buffer, std::move(call)); });
    }
    ack_owed_ = false;  // The ACK went with these bytes.
    written_ = error ? buffer.size() : size;
    writer_.swap(done);
    work_soon();
  }

 private:
  using Store = std::array<char, 4 * kFrameBytes>;
  static constexpr std::size_t kOneFrame = kFrameBytes + 64;  // With its headers, and TLS's.

  void work_soon() {
    if (!working_) asio::post(get_executor(), [this, keep = owner_.lock()] { work(); });
  }

  void work() {
    working_ = true;
    while (step()) continue;
    working_ = false;
  }

  // False when there is nothing more to do until the loop calls back.
  bool step() {
    if (writer_) {
      writer_(ErrorCode(), written_);
    } else if (!reader_ || receiving_) {
      return false;
    } else if (unread_.size() > 0 || error_) {
      const std::size_t size = asio::buffer_copy(room_, unread_);
      unread_ += size;
      reader_(error_, size);
    } else if (behind_) {
      receive_what_is_there();
    } else if (!std::exchange(drained_, true)) {
      on_drained_();
    } else {
      wait_to_receive();
    }
    return true;
  }

  // Runs after the other sockets have had their turn, so that a flood on this one cannot starve them.
  void receive_what_is_there() {
    receiving_ = true;
    asio::post(get_executor(), [this, keep = owner_.lock()] {
      ErrorCode error;
      const std::size_t size = socket_.read_some(asio::buffer(*store_), error);
      on_received(error == asio::error::would_block ? ErrorCode() : error, size);
    });
  }

  // The real server writes a message's header and body separately, with Nagle's algorithm on, so it holds the
  // body until the header is acknowledged. A delayed ACK would make frames arrive in pairs, and most inputs
  // act a tick late.
  void wait_to_receive() {
    if (std::exchange(ack_owed_, false)) acknowledge_now(socket_.native_handle());
    receiving_ = true;
    socket_.async_read_some(
        asio::buffer(*store_),
        [this, keep = owner_.lock()](ErrorCode error, std::size_t size) { on_received(error, size); });
  }

  void on_received(ErrorCode error, std::size_t size) {
    receiving_ = drained_ = false;
    error_ = error;
    unread_ = asio::buffer(*store_, size);
    behind_ = size > kOneFrame;
    if (size > 0) heard_ = ack_owed_ = true;
    work();
  }

  Socket socket_;
  std::function<void()> on_drained_;
  std::weak_ptr<void> owner_;

  // Left uninitialised, so that only the pages that a backlog reaches are ever resident.
  std::unique_ptr<Store> store_ = std::make_unique_for_overwrite<Store>();
  asio::const_buffer unread_;
  ErrorCode error_;
  Done reader_, writer_;  // Pending handlers. Calling one empties it.
  asio::mutable_buffer room_;
  std::size_t written_ = 0;

  bool working_ = false, receiving_ = false;
  bool behind_ = false;  // More bytes may have arrived while the last were being handled.
  bool drained_ = false, ack_owed_ = false, heard_ = false;
};

}  // namespace crewpilot::net::transport
