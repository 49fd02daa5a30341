#include "net/upload.h"

#include <unistd.h>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>
#include <charconv>
#include <ctime>

#include "net/http_put.h"

namespace crewpilot::net {
namespace {
namespace fs = std::filesystem;
using std::chrono::milliseconds;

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
    Result<PutAnswer> answer = http_put(request);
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
