// How the viewer, the exports and `replay` put what a log holds into words and colours.
#pragma once

#include <string>

#include "record/tick.h"

namespace crewpilot::review {

// "1:05", at 24 frames a second.
std::string clock_text(int frame);
// "up + A", or "no buttons".
std::string names_of(Buttons buttons);
std::string number_text(double value);

// It may hold text from strangers.
std::string sentence(const record::Event& event);

struct Mark {
  Rgb color;
  int weight = 0;  // 0 for talk, 1 for routine, 2 for what turns a game.
};
Mark mark_of(const record::Event& event);

// "echo of hades", from "echo_of_hades".
std::string spaced(std::string name);

// The colour in a player's name, of either game.
std::optional<Rgb> color_in(std::string_view name);
// Grey for a name that has none.
Rgb player_color(std::string_view name);
Rgb stage_color(std::string_view stage);

}  // namespace crewpilot::review
