#include "net/upload.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>
#include <array>
#include <boost/url/pct_string_view.hpp>
#include <charconv>
#include <fstream>
#include <memory>
#include <thread>

#include "net/url.h"

namespace crewpilot::net {
namespace {
namespace fs = std::filesystem;

constexpr int kTries = 3;
constexpr std::time_t kFirstPatience = 5;  // Seconds without progress. Later tries wait as long as there is.
constexpr std::chrono::milliseconds kPause{200};

Result<void> copy_to(const fs::path& file, std::string_view location) {
  if (location.starts_with("localhost/")) location.remove_prefix(location.find('/'));
  const auto escaped = boost::urls::make_pct_string_view(location);
  const fs::path target = escaped ? escaped->decode() : std::string(location);
  const fs::path draft = fmt::format("{}.{}.part", target.string(), getpid());
  std::error_code error, ignored;
  fs::create_directories(target.parent_path(), ignored);
  // Whoever collects it must never see half of it.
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

struct Limits {
  std::time_t deadline, patience;
};

// A blocking connection with a deadline. OpenSSL's own is used, since Beast's would add 15 s to each build.
class Connection {
 public:
  Connection(const Url& url, Limits limits) : limits_(limits) {
    const bool ipv6 = url.host.find(':') != std::string::npos;
    const std::string address = fmt::format("{}:{}", ipv6 ? "[" + url.host + "]" : url.host, url.port);
    bio_.reset(BIO_new_connect(address.c_str()));
    BIO_set_nbio(bio_.get(), 1);
    if (url.tls) add_tls(url.host);
  }

  bool open() {
    return persist([&] { return static_cast<int>(BIO_do_handshake(bio_.get())); }) > 0;
  }

  bool write(std::string_view bytes) {
    while (!bytes.empty()) {
      const int sent =
          persist([&] { return BIO_write(bio_.get(), bytes.data(), static_cast<int>(bytes.size())); });
      if (sent <= 0) return false;
      bytes.remove_prefix(sent);
    }
    return true;
  }

  // 0 if no HTTP answer comes. One such as "100 Continue" is not the answer.
  int read_status() {
    constexpr std::size_t kStatusAt = std::string_view("HTTP/1.1 ").size(), kMostBytes = 1 << 16;
    std::string head;
    for (std::size_t count = 0; count < kMostBytes; ++count) {
      char byte = 0;
      if (persist([&] { return BIO_read(bio_.get(), &byte, 1); }) <= 0) break;
      head += byte;
      if (head.ends_with("\r\n\r\n")) head.clear();
      if (head.size() != kStatusAt + 3) continue;
      int status = 0;
      if (head.starts_with("HTTP/")) std::from_chars(&head[kStatusAt], head.data() + head.size(), status);
      if (status / 100 != 1) return status;
    }
    return 0;
  }

  // Null if nothing is wrong with the certificate.
  [[nodiscard]] const char* distrust() const {
    const long verdict = tls_ == nullptr ? X509_V_OK : SSL_get_verify_result(tls_);
    return verdict == X509_V_OK ? nullptr : X509_verify_cert_error_string(verdict);
  }

 private:
  void add_tls(std::string host) {
    const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_client_method()),
                                                                    SSL_CTX_free);
    SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
    SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_default_verify_paths(context.get());
    BIO* layer = BIO_new_ssl(context.get(), 1);
    if (layer == nullptr) throw std::bad_alloc();
    BIO_ctrl(layer, BIO_C_GET_SSL, 0, static_cast<void*>(&tls_));
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls_), host.c_str()) != 1) {
      SSL_set1_host(tls_, host.c_str());
      SSL_ctrl(tls_, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, host.data());
    }
    BIO* chain = BIO_push(layer, bio_.release());
    bio_.reset(chain);
  }

  template <class Step>
  int persist(const Step& step) {
    constexpr int kNapMs = 20;
    const std::time_t deadline = std::min(limits_.deadline, std::time(nullptr) + limits_.patience);
    for (ERR_clear_error();;) {
      const int done = step();
      if (done > 0 || !BIO_should_retry(bio_.get())) return done;
      // The wait also ends when a signal is caught.
      if (BIO_wait(bio_.get(), deadline, kNapMs) <= 0 && std::time(nullptr) >= deadline) return 0;
    }
  }

  Limits limits_;
  std::unique_ptr<BIO, decltype(&BIO_free_all)> bio_{nullptr, BIO_free_all};
  SSL* tls_ = nullptr;  // The chain owns it.
};

// The answer's status, or 0 for none.
Result<int> put(const fs::path& file, std::string_view content_type, const Url& url, Limits limits) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return failure("{}: {}", file.string(), error.message());
  Connection connection(url, limits);
  if (!connection.open()) {
    if (connection.distrust() == nullptr) return 0;
    return failure("{}: its certificate is not trusted ({}); check SSL_CERT_FILE", url.authority(),
                   connection.distrust());
  }
  bool sent = connection.write(fmt::format(
      "PUT {} HTTP/1.1\r\nHost: {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
      url.target(), url.authority(), content_type, size));
  std::ifstream in(file, std::ios::binary);
  for (std::array<char, 1 << 16> block{}; sent && in.read(block.data(), block.size()).gcount() > 0;)
    sent = connection.write({block.data(), static_cast<std::size_t>(in.gcount())});
  return connection.read_status();  // A refusal may come before the end of the body.
}

}  // namespace

Result<void> upload(const fs::path& file, std::string_view content_type, std::string_view url,
                    std::chrono::seconds limit) {
  constexpr std::string_view kFile = "file://", kHttp = "http";
  if (url.starts_with(kFile)) return copy_to(file, url.substr(kFile.size()));
  // The two websocket schemes have the same ports and rules.
  const Result<Url> server =
      parse_url(url.starts_with(kHttp) ? fmt::format("ws{}", url.substr(kHttp.size())) : "");
  if (!server) return bad_input("its URL is not a valid file://, http:// or https:// one; correct it");

  const std::time_t deadline = std::time(nullptr) + limit.count();
  for (int tried = 1;; ++tried, std::this_thread::sleep_for(kPause)) {
    const Result<int> status =
        put(file, content_type, *server, {deadline, tried == 1 ? kFirstPatience : limit.count()});
    if (!status) return error_of(status);
    if (*status >= 200 && *status < 300) return {};
    if ((*status == 0 || *status >= 500) && tried < kTries && std::time(nullptr) < deadline) continue;
    return failure("{}: {}; check the URL", server->authority(),
                   *status == 0 ? "no answer" : fmt::format("it answered HTTP {}", *status));
  }
}

}  // namespace crewpilot::net
