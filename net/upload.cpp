#include "net/upload.h"

#include <unistd.h>
#include <boost/asio/connect.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/file_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>
#include <charconv>
#include <ctime>

#include "net/event_loop.h"
#include "net/transport.h"
#include "net/url.h"

namespace crewpilot::net {
namespace {
namespace fs = std::filesystem;
using std::chrono::milliseconds;
using namespace transport;

struct PutRequest {
  Url url;
  std::filesystem::path file;
  std::string_view content_type;
  std::string trusted_certificates;  // As in ClientSettings.
  Clock::time_point deadline;
  Clock::duration patience{};  // The longest wait with no progress.
};

struct PutAnswer {
  int status = 0;  // 0 if no HTTP answer came.
  std::string location, retry_after;
};

// One HTTP PUT of a file, on a connection of its own. It starts one step at a time and runs the loop until
// that ends, since Asio's blocking calls have no deadline. Only the answer is read in the background.
class Put {
 public:
  explicit Put(const PutRequest& request)
      : request_(&request), wire_(loop_.context().get_executor(), [] {}), transport_(wire_) {}

  // Blocks. It returns an error only if a retry cannot help: an unreadable file or a bad certificate.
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

constexpr milliseconds kFirstPause{250}, kLongestPause{4000};
constexpr milliseconds kLastTry{1000};  // The last try starts at least this long before the limit.
constexpr int kMostRedirects = 5;

Result<void> copy_to(const fs::path& file, std::string_view location) {
  if (location.starts_with("localhost/")) location.remove_prefix(location.find('/'));
  const auto escaped = boost::urls::make_pct_string_view(location);
  const fs::path target = escaped ? escaped->decode() : std::string(location);
  const fs::path draft = fmt::format("{}.{}.part", target.string(), getpid());
  std::error_code error, ignored;
  fs::create_directories(target.parent_path(), ignored);
  // Copy and then rename, so that a reader never sees half a file.
  if (fs::copy_file(file, draft, fs::copy_options::overwrite_existing, error))
    fs::rename(draft, target, error);
  if (!error) return {};
  fs::remove(draft, ignored);
  // A file that is mounted by itself can be written, but not replaced.
  if (fs::is_regular_file(target, ignored) &&
      fs::copy_file(file, target, fs::copy_options::overwrite_existing, ignored))
    return {};
  return failure("{}: {}; check the folder and its free space", target.string(), error.message());
}

// Parsed as ws:// or wss://, which have the same ports and rules as http:// and https://.
Result<Url> parse_http_url(std::string_view text) {
  constexpr std::string_view kHttp = "http";
  return parse_url(text.starts_with(kHttp) ? fmt::format("ws{}", text.substr(kHttp.size())) : "");
}

// A Location may be relative. Its query is kept byte for byte, since it may be signed.
Result<Url> redirect_target(const Url& from, std::string_view location) {
  const std::string_view path = location.substr(0, location.find('?'));
  const std::string server = from.server();
  const auto base = boost::urls::parse_uri(server);
  const auto relative = boost::urls::parse_relative_ref(path);
  boost::urls::url target;
  if (location.empty() || !base || !relative || !boost::urls::resolve(*base, *relative, target))
    return parse_http_url(location);
  return parse_url(fmt::format("{}{}", target.c_str(), location.substr(path.size())));
}

Result<PutAnswer> put_following_redirects(PutRequest request) {
  for (int redirects = 0; redirects <= kMostRedirects; ++redirects) {
    Result<PutAnswer> answer = Put(request).run();
    if (!answer || (answer->status != 307 && answer->status != 308)) return answer;
    const Result<Url> target = redirect_target(request.url, answer->location);
    if (!target || (request.url.tls && !target->tls)) {
      return failure("{}: it redirected the upload {}; check the URL", request.url.authority(),
                     target ? "from https to http" : "to no valid URL");
    }
    request.url = *target;
  }
  return failure("{}: it redirected the upload over {} times; check the URL", request.url.authority(),
                 kMostRedirects);
}

// Retry-After holds either seconds or a date. Anything else asks for no pause.
std::chrono::seconds pause_asked_for(const std::string& retry_after) {
  std::tm date{};
  if (strptime(retry_after.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &date) != nullptr)
    return std::chrono::seconds(timegm(&date) - std::time(nullptr));
  int seconds = 0;
  std::from_chars(retry_after.data(), retry_after.data() + retry_after.size(), seconds);
  return std::chrono::seconds(seconds);
}

}  // namespace

Result<void> upload(const fs::path& file, std::string_view content_type, std::string_view url,
                    const UploadSettings& settings) {
  constexpr std::string_view kFile = "file://";
  if (url.starts_with(kFile)) return copy_to(file, url.substr(kFile.size()));
  const Result<Url> server = parse_http_url(url);
  if (!server) return bad_input("its URL is not a valid file://, http:// or https:// one; correct it");

  milliseconds left = settings.limit, patience = settings.patience, back_off = kFirstPause;
  for (int tries = 1;; ++tries) {
    const Clock::time_point deadline = Clock::now() + left;
    const Result<PutAnswer> answer = put_following_redirects(
        {*server, file, content_type, settings.trusted_certificates, deadline, patience});
    if (!answer) return error_of(answer);
    const int status = answer->status;
    if (status / 100 == 2) return {};
    const std::string cause = status == 0 ? "no answer" : fmt::format("it answered HTTP {}", status);
    if (status != 0 && status != 408 && status != 429 && status < 500)
      return failure("{}: {}; check the URL", server->authority(), cause);

    left = duration_cast<milliseconds>(deadline - Clock::now());
    if (left <= kLastTry) {
      return failure("{}: {} on try {}, and time ran out; check that server", server->authority(), cause,
                     tries);
    }
    const milliseconds pause =
        std::min(std::max<milliseconds>(back_off, pause_asked_for(answer->retry_after)), left - kLastTry);
    settings.pause(pause);
    left -= pause;
    back_off = std::min(2 * back_off, kLongestPause);
    patience = std::min(2 * patience, settings.limit);
  }
}

}  // namespace crewpilot::net
