// Websocket URLs, and the request targets that a server is sent.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace crewpilot::net {

struct Url {
  bool tls = false;
  std::string host;  // An IPv6 address has no brackets here.
  std::uint16_t port = 0;
  std::string path;   // Percent-encoded, exactly as given. It may be empty.
  std::string query;  // Likewise, without the '?'.

  // "host:port", for the Host header. The port is left out if it is the scheme's own.
  [[nodiscard]] std::string authority() const;
  // The path and query, for the request line.
  [[nodiscard]] std::string target() const;
  // The URL without its query, for error messages. It is the same for every player.
  [[nodiscard]] std::string server() const;
  // The URL for progress messages, with every query value hidden except the name and the slot.
  [[nodiscard]] std::string shown() const;
  // The values that shown() hides, in each form in which a server might echo them.
  [[nodiscard]] std::vector<std::string> secrets() const;

  // Decoded; empty if absent.
  [[nodiscard]] std::string field(std::string_view key) const;
  // Adds or replaces one query field, and leaves the bytes of the others alone.
  void set_field(std::string_view key, std::string_view value);
};

// Takes ws:// and wss://. No error repeats a token.
Result<Url> parse_url(std::string_view text);
// A ws:// URL with no path. `host` is a name or an address, IPv6 with or without brackets.
Result<Url> url_of(std::string_view host, int port);
// Gives /player to a URL with no path, or with only "/".
Url with_player_path(Url url);

struct Target {
  std::string path;
  std::map<std::string, std::string, std::less<>> fields;  // Decoded. The first of a repeated key counts.

  [[nodiscard]] std::string field(std::string_view key) const;  // Empty if absent.
};
// Never fails: an escape that is not valid stands for itself.
Target parse_target(std::string_view text);

}  // namespace crewpilot::net
