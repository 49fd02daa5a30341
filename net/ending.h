// Why a client's connection ended, in words for its user.
#pragma once

#include <string>
#include <string_view>

#include "net/url.h"

namespace crewpilot::net {

struct Ending {
  enum class Kind {
    kNotUp,   // Nothing is serving there yet; another try may work.
    kFailed,  // No frame came, and another try would go the same way.
    kClosed,  // It ended after frames had come, which may be the ordinary end of a match.
  };
  Kind kind = Kind::kFailed;
  // The reason, without the server's name. For kFailed it ends with the fix; otherwise the caller adds one.
  std::string cause;
  // Details for a caller that treats some failures specially, as a hosted seat does.
  enum class Sign { kNone, kUnknownHost, kHungUp };  // The last is a close or a reset by the server.
  Sign sign = Sign::kNone;
  // The peer accepted the connection but sent nothing, as a forwarded port does until its server is up.
  bool unanswered = false;
};

// The first line of a server's text, safe to print: a server may echo the request, token and all.
std::string first_line(const Url& url, std::string_view text);

// An HTTP answer other than an upgrade.
Ending refusal(const Url& url, int status, std::string_view body);

// A handshake that got no whole HTTP answer. `received` is the start of what came instead, if anything did.
Ending broken_handshake(const Url& url, std::string_view received, bool timed_out);

}  // namespace crewpilot::net
