// What the layers beneath the client's websocket have in common.
#pragma once

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <string>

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

}  // namespace crewpilot::net::transport
