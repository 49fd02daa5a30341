// The limit on open files, which is often 1024 and counts sockets.
#pragma once

#include "base/result.h"

namespace crewpilot::net {

// Raises this process's limit to fit `sockets` more sockets. Fails if the hard limit is too low.
Result<void> make_room_for_sockets(int sockets);

}  // namespace crewpilot::net
