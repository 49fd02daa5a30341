// Reads the screens that are text and sprites on black. Each call also learns from the words that it knows.
#pragma once

#include "perception/persephone/font_learner.h"
#include "perception/persephone/shape_learner.h"

namespace crewpilot::persephone {

// A cheap view. What it refers to must outlive it.
struct Reader {
  const Picture& picture;
  FontLearner& font;
  ShapeLearner& shapes;
};

// The role that the glyphs name.
std::optional<Role> read_role(FontLearner& font, Glyphs glyphs);

// chat.cpp. The lines from row `newest` up to row `top`, oldest first.
void read_lines(Reader reader, int top, int newest, std::vector<Line>& lines);
void read_strip(Reader reader, Strip& strip);

// intro.cpp. It fills in what the page says.
void read_intro(Reader reader, Observation& seen);

// menus.cpp.
void read_whisper(Reader reader, bool summit, WhisperView& view);
// The cursor is left for the caller.
std::optional<Usurp> read_usurp(Reader reader);
void read_info(Reader reader, std::vector<InfoRow>& rows);
// Once it is committed, the rest of `view` is left alone.
void read_select(Reader reader, SelectView& view);

}  // namespace crewpilot::persephone
