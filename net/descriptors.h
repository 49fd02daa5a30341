// The limit on open files, which is often 1024 and counts sockets.
#pragma once

#include "base/result.h"

namespace crewpilot::net {

// Raises this process's limit if that many more sockets need it. It fails if the system allows too few.
Result<void> make_room_for_sockets(int sockets);

}  // namespace crewpilot::net
