// Keeps a peer that leaves Nagle's algorithm on from waiting for our delayed acknowledgements.
#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace crewpilot::net {

// Acknowledges what has been read, at once. Linux goes back to delaying of its own accord, so this is called
// again whenever the peer may be holding something back.
inline void acknowledge_now(int socket) {
  const int on = 1;
  setsockopt(socket, IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
}

}  // namespace crewpilot::net
