// Reads the screens that stand on the backdrop.
#pragma once

#include "game/among_them/layout.h"
#include "maps/art.h"
#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

// A quick test that most play frames fail, and that every other screen passes.
bool may_be_menu(const Picture& picture, const Art& art);

// Sets the screen and its fields, for every screen but play and the vote. Returns false for any other frame.
bool read_menu(const Picture& picture, const Art& art, Observation& out);

// All but the chat. `self` only settles which seat is the viewer's where the mark above it cannot be told
// from the backdrop.
std::optional<VoteView> read_vote(const Picture& picture, const Art& art, std::optional<Color> self);

// The chat panel of a vote screen with this many seats.
std::vector<ChatLine> read_chat(const Picture& picture, const Art& art, int seats);

}  // namespace crewpilot::among_them
