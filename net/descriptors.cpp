#include "net/descriptors.h"

#include <sys/resource.h>
#include <algorithm>

namespace crewpilot::net {

Result<void> make_room_for_sockets(int sockets) {
  constexpr rlim_t kOwnFiles = 16;  // The standard streams, the event loop, and name lookups.
  constexpr rlim_t kFilesEach = 4;  // Requested but not required: a socket's owner may also keep a log.
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return {};
  const rlim_t before = limit.rlim_cur;
  limit.rlim_cur = std::clamp(kOwnFiles + kFilesEach * sockets, before, limit.rlim_max);
  const rlim_t allowed = setrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : before;
  if (kOwnFiles + sockets <= allowed) return {};
  return failure(
      "{} connections need {} open files, and the limit is {}; raise it (ulimit -n), or ask for fewer",
      sockets, kOwnFiles + sockets, allowed);
}

}  // namespace crewpilot::net
