#include "net/url.h"

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <charconv>
#include <optional>

#include "base/files.h"

namespace crewpilot::net {
namespace {
namespace urls = boost::urls;

constexpr std::uint16_t default_port(bool tls) { return tls ? 443 : 80; }

struct Field {
  std::string_view whole, key, value;  // Still encoded.
  [[nodiscard]] bool is_public() const { return key == "name" || key == "slot"; }
};

// Boost.URL would reject a whole query for one unescaped byte, which the game's own server accepts.
std::vector<Field> split_query(std::string_view query) {
  std::vector<Field> fields;
  while (!query.empty()) {
    const std::string_view whole = query.substr(0, query.find('&'));
    const std::string_view key = whole.substr(0, whole.find('='));
    fields.push_back({whole, key, whole.substr(std::min(whole.size(), key.size() + 1))});
    query.remove_prefix(std::min(query.size(), whole.size() + 1));
  }
  return fields;
}

std::string decoded(std::string_view text) {
  std::string spaced(text);
  std::replace(spaced.begin(), spaced.end(), '+', ' ');
  const auto valid = urls::make_pct_string_view(spaced);
  return valid ? valid->decode() : spaced;
}

// Boost 1.81's own port_number() wraps round for some numbers that are too large.
std::optional<std::uint16_t> port_in(std::string_view digits) {
  std::uint16_t port = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), port);
  return port == 0 ? std::nullopt : std::optional(port);
}

// The part of an invalid URL that is safe to print: none of its query or password.
std::string without_secrets(std::string_view text) {
  text = text.substr(0, std::min(text.find_first_of("?#&"), text.find("token=")));
  const std::size_t at = text.rfind('@');
  return printable(at == std::string_view::npos ? text : text.substr(at + 1));
}

}  // namespace

std::string Url::authority() const {
  const std::string name = host.find(':') == std::string::npos ? host : "[" + host + "]";
  return port == default_port(tls) ? name : fmt::format("{}:{}", name, port);
}

std::string Url::target() const { return (path.empty() ? "/" : path) + (query.empty() ? "" : "?") + query; }

std::string Url::server() const {
  // A token lands in the path when '&' is typed for '?'.
  return fmt::format("{}://{}{}", tls ? "wss" : "ws", authority(), path.substr(0, path.find('&')));
}

std::string Url::shown() const {
  std::string text = server();
  char separator = '?';
  for (const Field& item : split_query(query)) {
    text += std::exchange(separator, '&');
    if (item.is_public()) {
      text += item.whole;
    } else {
      text += item.whole == item.key ? "***" : std::string(item.key) + "=***";
    }
  }
  return text;
}

std::vector<std::string> Url::secrets() const {
  std::vector<std::string> all = {query};
  for (const Field& item : split_query(query)) {
    if (!item.is_public()) all.insert(all.end(), {std::string(item.value), decoded(item.value)});
  }
  return all;
}

std::string Url::field(std::string_view key) const { return parse_target(target()).field(key); }

void Url::set_field(std::string_view key, std::string_view value) {
  std::string kept;
  for (const Field& item : split_query(query)) {
    if (decoded(item.key) != key) kept += std::string(item.whole) + '&';
  }
  query = fmt::format("{}{}={}", kept, key, urls::encode(value, urls::unreserved_chars));
}

Result<Url> parse_url(std::string_view text) {
  const auto wrong = [&](std::string_view cause) {
    return bad_input("'{}' is not a server's URL: {}; write it as ws://HOST:PORT/player",
                     without_secrets(text), cause);
  };
  if (text.find("://") == std::string_view::npos) return wrong("it does not begin with ws:// or wss://");
  // The query is sent as it is written, so it need only fit on a request's line.
  const std::string_view sent = text.substr(0, text.find('#'));
  const std::string_view base = sent.substr(0, sent.find('?'));
  const bool has_blank = std::ranges::any_of(sent, [](unsigned char c) { return c <= ' ' || c == 127; });
  const auto parts = urls::parse_uri(base);
  // Boost 1.81 takes the end of "host:1:2" for a path.
  if (has_blank || !parts || !(parts->encoded_path().empty() || parts->encoded_path().starts_with('/')))
    return wrong("it has a stray character or a malformed host or port");
  if (parts->scheme_id() != urls::scheme::ws && parts->scheme_id() != urls::scheme::wss)
    return wrong("it does not begin with ws:// or wss://");
  if (parts->has_userinfo()) return wrong("the game takes ?token=, not a user and password");

  Url url;
  url.tls = parts->scheme_id() == urls::scheme::wss;
  url.host = parts->host_address();
  if (url.host.empty()) return wrong("it has no host");
  const std::optional<std::uint16_t> port =
      parts->has_port() ? port_in(parts->port()) : default_port(url.tls);
  if (!port) return wrong("the port must be from 1 to 65535");
  url.port = *port;
  url.path = std::string(parts->encoded_path());
  url.query = sent.substr(std::min(sent.size(), base.size() + 1));
  return url;
}

Result<Url> url_of(std::string_view host, int port) {
  const bool bare_ipv6 = std::count(host.begin(), host.end(), ':') >= 2 && !host.starts_with('[');
  const std::string name = bare_ipv6 ? fmt::format("[{}]", host) : std::string(host);
  Result<Url> url = parse_url(fmt::format("ws://{}:{}", name, port));
  if (url && host.find_first_of("/?#") == std::string_view::npos) return url;
  return bad_input("'{}' is not a host; give a name or an address alone, with no scheme or port",
                   without_secrets(host));
}

Url with_player_path(Url url) {
  if (url.path.empty() || url.path == "/") url.path = "/player";
  return url;
}

std::string Target::field(std::string_view key) const {
  const auto found = fields.find(key);
  return found == fields.end() ? "" : found->second;
}

Target parse_target(std::string_view text) {
  const std::string_view path = text.substr(0, text.find('?'));
  Target target{.path = decoded(path)};
  for (const Field& item : split_query(text.substr(std::min(text.size(), path.size() + 1))))
    target.fields.emplace(decoded(item.key), decoded(item.value));
  return target;
}

}  // namespace crewpilot::net
