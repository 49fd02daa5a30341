#include "net/http_put.h"

#include <boost/asio/connect.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/file_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include "net/transport.h"

namespace crewpilot::net {
namespace {
using namespace transport;

// It starts one step at a time and runs the loop until that ends, since Asio's blocking calls have no
// deadline. Only the answer is read in the background.
class Put {
 public:
  explicit Put(const PutRequest& request)
      : request_(&request), wire_(loop_.context().get_executor(), [] {}), transport_(wire_) {}

  Result<PutAnswer> run() {
    const Url& url = request_->url;
    ErrorCode error;
    message_.body().open(request_->file.c_str(), beast::file_mode::scan, error);
    if (error) return failure("{}: {}", request_->file.string(), error.message());
    if (connect()) {
      read_answer();
      send();
      wait_until([this] { return answer_.status != 0; });
    }
    if (const long verdict = transport_.certificate_verdict(); verdict != X509_V_OK) {
      return failure("{}: its certificate is not trusted ({}); check SSL_CERT_FILE", url.authority(),
                     X509_verify_cert_error_string(verdict));
    }
    return answer_;
  }

 private:
  static constexpr std::uint32_t kMostHeaderBytes = 1 << 16;

  // The completion handler of a step.
  struct StepDone {
    Put* put;
    template <class... Rest>
    void operator()(ErrorCode error, const Rest&... /*rest*/) const {
      put->busy_ = false;
      if (error) put->failed_ = true;
    }
  };
  StepDone begin_step() {
    busy_ = true;
    return {this};
  }

  // False if the connection fails or time runs out first.
  bool wait_until(const std::function<bool()>& done) {
    const Clock::time_point end = std::min(request_->deadline, Clock::now() + request_->patience);
    while (!done() && !failed_) {
      failed_ = Clock::now() >= end;
      if (!failed_) loop_.run_one(end);
    }
    return !failed_;
  }
  bool finish_step() {
    return wait_until([this] { return !busy_ || refused(); });
  }
  // A server may refuse or redirect before it has read the body, and then never read the rest.
  [[nodiscard]] bool refused() const { return answer_.status >= 300; }

  bool connect() {
    const Url& url = request_->url;
    ErrorCode unknown_host;
    const auto addresses = asio::ip::basic_resolver<tcp, Executor>(wire_.get_executor())
                               .resolve(url.host, std::to_string(url.port), unknown_host);
    if (unknown_host) return false;
    asio::async_connect(wire_.lowest_layer(), addresses, begin_step());
    if (!finish_step()) return false;
    wire_.tune();
    if (!url.tls) return true;
    asio::ssl::context context = make_tls_context(request_->trusted_certificates);
    transport_.start_tls(context, url.host).async_handshake(asio::ssl::stream_base::client, begin_step());
    return finish_step();
  }

  void send() {
    message_.method(beast::http::verb::put);
    message_.target(request_->url.target());
    message_.set(beast::http::field::host, request_->url.authority());
    message_.set(beast::http::field::content_type, request_->content_type);
    message_.keep_alive(false);
    message_.prepare_payload();
    serializer_.emplace(message_);
    do {
      beast::http::async_write_some(transport_, *serializer_, begin_step());
    } while (finish_step() && !refused() && !serializer_->is_done());
  }

  void read_answer() {
    parser_.emplace();
    parser_->header_limit(kMostHeaderBytes);
    parser_->skip(true);
    beast::http::async_read_header(transport_, buffer_, *parser_, AnswerRead{this});
  }

  struct AnswerRead {
    Put* put;
    void operator()(ErrorCode error, std::size_t /*size*/) const { put->on_answer(error); }
  };
  void on_answer(ErrorCode error) {
    if (error) {
      failed_ = true;
      return;
    }
    const auto& head = parser_->get();
    if (head.result_int() < 200) return read_answer();  // One such as "100 Continue" is not the answer.
    answer_ = {static_cast<int>(head.result_int()), head[beast::http::field::location],
               head[beast::http::field::retry_after]};
  }

  const PutRequest* request_;
  EventLoop loop_;
  Wire wire_;
  Transport transport_;
  beast::http::request<beast::http::file_body> message_;
  std::optional<beast::http::request_serializer<beast::http::file_body>>
      serializer_;  // Once the file is open.
  beast::flat_buffer buffer_;
  std::optional<beast::http::response_parser<beast::http::empty_body>> parser_;
  PutAnswer answer_;
  bool busy_ = false, failed_ = false;
};

}  // namespace

Result<PutAnswer> http_put(const PutRequest& request) { return Put(request).run(); }

}  // namespace crewpilot::net
