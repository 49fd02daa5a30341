// Sprite v1: the server sends labelled sprites and objects, and each message changes the scene so far.
#pragma once

#include "game/protocol.h"

namespace crewpilot::sprite_v1 {

extern const Protocol kProtocol;

}  // namespace crewpilot::sprite_v1
