// Bitscreen v1: the server sends whole frames, and a player sends buttons and chat.
#pragma once

#include "game/protocol.h"

namespace crewpilot {

extern const Protocol kBitscreen;

}  // namespace crewpilot
