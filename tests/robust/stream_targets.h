// Damaged Sprite v1 messages, shown to the decoder and to a whole bot.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crewpilot::test {

// The bytes are one message, from a server or from a player.
bool run_sprites(std::string_view bytes);
std::vector<std::string> sprite_seeds();

// The first byte picks a point in a game. The rest is a message, which follows one that gives the whole scene
// there.
bool show_to_crewrift_bot(std::string_view bytes);
std::vector<std::string> stream_seeds();

}  // namespace crewpilot::test
