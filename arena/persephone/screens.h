// The renderer's screens, and what they are all drawn with.
#pragma once

#include "arena/persephone/state.h"
#include "game/bitscreen/screen_mask.h"
#include "game/persephone/art.h"
#include "game/persephone/layout.h"

namespace crewpilot::persephone {

// One viewer's frame while it is being drawn.
struct Sheet {
  const Art& art;
  const Config& config;
  const State& state;
  int viewer;
  Picture& picture;

  [[nodiscard]] const Player& self() const { return state.players[viewer]; }

  ScreenPos text(ScreenPos at, std::string_view words, Color ink) const {
    return art.font.draw(picture, at, words, ink);
  }
  // Draws the label's text, followed by `more`.
  void label(const Label& label, std::string_view more = {}) const {
    text(text(label.at, label.text, label.ink), more, label.ink);
  }
  void sprite(ScreenPos at, int player) const { art.draw_player(picture, at, player); }
  void outline(ScreenRect box, Color ink) const;
  void clock() const;
  // The time left in the phase, as in "12S".
  [[nodiscard]] std::string seconds() const;

  // The team that the viewer is shown for `player`.
  [[nodiscard]] Team seeming_team(int player) const;
  // In these, `at` is the corner of the player's sprite.
  void badge(ScreenPos at, Card card) const;
  void what_is_known(ScreenPos at, int player) const;
};

// "0:42".
std::string minutes_and_seconds(double seconds);

// Draws over a picture that already has the floor. The other screens draw on black.
void draw_world(const Sheet& sheet, const ScreenMask& lit);
void draw_intro(const Sheet& sheet);
void draw_exchange(const Sheet& sheet);
void draw_info(const Sheet& sheet);
void draw_whisper(const Sheet& sheet);
void draw_shout(const Sheet& sheet);
void draw_selection(const Sheet& sheet);

}  // namespace crewpilot::persephone
