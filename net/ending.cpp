#include "net/ending.h"

#include <charconv>

#include "base/files.h"

namespace crewpilot::net {
namespace {

Ending failed(std::string cause) { return {Ending::Kind::kFailed, std::move(cause)}; }

// A TLS record begins with its type (21 is an alert, 22 a handshake) and the major version 3.
bool looks_like_tls(std::string_view bytes) {
  return (bytes.starts_with('\x15') || bytes.starts_with('\x16')) && (bytes.size() < 2 || bytes[1] == 3);
}

}  // namespace

std::string first_line(const Url& url, std::string_view text) {
  std::string line(text.substr(0, text.find_first_of("\r\n")));
  for (const std::string& secret : url.secrets()) {
    if (secret.size() < 4) continue;  // Hiding "0" would only garble "slot 0".
    for (auto at = line.find(secret); at != std::string::npos; at = line.find(secret, at + 3))
      line.replace(at, secret.size(), "***");
  }
  if (line.ends_with('.')) line.pop_back();
  return printable(line);
}

Ending refusal(const Url& url, int status, std::string_view body) {
  const std::string reason = body.starts_with('<') ? "" : first_line(url, body);
  const std::string answer = fmt::format("HTTP {}{}{}", status, reason.empty() ? "" : ": ", reason);
  // A proxy in front of a server that is still starting.
  if (status >= 502 && status <= 504) return {Ending::Kind::kNotUp, answer};
  if (status == 401 || status == 403)
    return failed(fmt::format("it refused this player ({}); check the name, slot and token", answer));
  if (status == 409)
    return failed(
        fmt::format("it refused this player ({}); use another name, or wait for a restart", answer));
  if (status == 400 && !url.tls && body.find("HTTPS") != std::string_view::npos)
    return failed("it speaks TLS; use wss://");
  return failed(fmt::format("it answered ({}) instead of opening a websocket; {}", answer,
                            url.path == "/player" ? "check the host and port" : "players join at /player"));
}

Ending broken_handshake(const Url& url, std::string_view received, bool timed_out) {
  if (received.empty()) {
    return {Ending::Kind::kFailed,
            fmt::format("it {}; check the port{}",
                        timed_out ? "took the connection but never answered" : "hung up without answering",
                        url.tls ? "" : ", or use wss:// if it speaks TLS"),
            timed_out ? Ending::Sign::kNone : Ending::Sign::kHungUp, true};
  }
  if (looks_like_tls(received)) return failed("it speaks TLS; use wss://");
  if (!received.starts_with("HTTP/")) {
    return failed(
        fmt::format("it does not speak HTTP (it said \"{}\"); check the port", first_line(url, received)));
  }
  // A refusal is worth reporting even if its body never ends.
  constexpr std::size_t kStatusAt = std::string_view("HTTP/1.1 ").size();
  int status = 0;
  if (received.size() > kStatusAt)
    std::from_chars(received.data() + kStatusAt, received.data() + received.size(), status);
  if (status < 200) return failed("its websocket handshake is not valid; check the host and port");
  const std::size_t gap = received.find("\r\n\r\n");
  return refusal(url, status, gap == std::string_view::npos ? "" : received.substr(gap + 4));
}

}  // namespace crewpilot::net
