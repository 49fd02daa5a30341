// The renderer's parts: one function for each of the two large screens, and what they share.
#pragma once

#include "arena/among_them/renderer.h"

namespace crewpilot::among_them {

// Draws the play screen over a picture that already has the scenery.
void draw_play(const Map& map, const Rules& rules, const State& state, const Player& viewer,
               const ScreenMask& visible, Picture& picture);

// Draws the vote screen over the backdrop.
void draw_vote(const Art& art, const Rules& rules, const State& state, const Player& viewer,
               Picture& picture);

// The lines of a chat message, as parts of `text`.
std::vector<std::string_view> wrap_message(const Font& font, std::string_view text,
                                           int line_width = vote::kChatWidth);

// Draws a bar that is filled to `part` / `whole`.
inline void draw_bar(Picture& picture, ScreenRect bar, int part, int whole) {
  picture.fill(bar, kBarEmpty);
  picture.fill({bar.x, bar.y, static_cast<int>(std::int64_t{std::min(part, whole)} * bar.w / whole), bar.h},
               kBarFull);
}

}  // namespace crewpilot::among_them
