// Reads text in an unknown font, by learning each glyph from labels whose words are known.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "game/persephone/art.h"
#include "game/persephone/layout.h"

namespace crewpilot::persephone {

using Glyph = Font::Glyph;  // A blank is 0.
using Glyphs = std::span<const Glyph>;
// Set if there is ink between a glyph and the next, where no text has any.
inline constexpr Glyph kSmudged = 1 << 15;
constexpr bool is_smudged(Glyph glyph) { return (glyph & kSmudged) != 0; }

// The glyphs of one colour along a line, up to the last that is not blank.
class TextLine {
 public:
  static constexpr int kLongest = kScreenSize / Font::kAdvance;

  TextLine() = default;
  TextLine(const Picture& picture, ScreenPos corner, Color ink, int most = kLongest);
  // The line that is centred on row `y`, inside the borders of a page.
  static TextLine centered(const Picture& picture, int y, Color ink);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Glyphs all() const { return from(0); }
  [[nodiscard]] Glyphs from(int first) const {
    return Glyphs(glyphs_).first(size_).subspan(std::clamp(first, 0, size_));
  }
  // Blanks at the end are included.
  [[nodiscard]] Glyphs first(std::size_t count) const { return Glyphs(glyphs_).first(count); }
  // The `n`th run of glyphs between blanks, from 0. Empty if there are not so many.
  [[nodiscard]] Glyphs word(int n) const;

 private:
  std::array<Glyph, kLongest> glyphs_{};
  int size_ = 0;
};

// Whether some font draws `text` so: the same length, spaces and repeated letters.
bool spells(Glyphs glyphs, std::string_view text);
// The same, of a label. Anything may follow it.
bool spells(const Picture& picture, const Label& label);

class FontLearner {
 public:
  // Learns that these glyphs are `text`, if they spell it. If that contradicts what was learnt, the font
  // starts afresh, so that a mistake does not last.
  void teach(Glyphs glyphs, std::string_view text);
  void teach(const Picture& picture, const Label& label);

  // Whether the glyphs may be `text`, by their spelling and all that has been learnt.
  [[nodiscard]] bool fits(Glyphs glyphs, std::string_view text) const;
  // The same; and if so, it learns from them.
  bool reads(Glyphs glyphs, std::string_view text);
  bool reads(const Picture& picture, const Label& label);
  // Which of `count` texts they are, if just one fits. It learns from that one.
  template <class TextOf>
  std::optional<int> choose(Glyphs glyphs, int count, TextOf&& text_of) {
    std::optional<int> chosen;
    for (int i = 0; i < count; ++i) {
      if (!fits(glyphs, text_of(i))) continue;
      if (chosen) return {};
      chosen = i;
    }
    if (chosen) learn(glyphs, text_of(*chosen));
    return chosen;
  }
  // Whether the label is there, on a background that may have more of its colour. It learns nothing.
  [[nodiscard]] bool shows_over_clutter(const Picture& picture, const Label& label) const;

  // The value of glyphs that are known to be digits. New ones are read as on a seven-segment display.
  std::optional<int> number(Glyphs glyphs);
  // The same, of "1:05".
  std::optional<int> seconds(Glyphs glyphs);
  // Any text, with kUnreadable for each glyph that has not been learnt and whose strokes do not tell.
  void transcribe(Glyphs glyphs, std::string& text) const;

  // The arena's font is recognised from a few letters, and is then known whole.
  [[nodiscard]] bool is_builtin() const { return builtin_; }
  // Goes up whenever something is learnt.
  [[nodiscard]] int revision() const { return revision_; }

 private:
  void learn(Glyphs glyphs, std::string_view text);
  [[nodiscard]] char character_of(Glyph glyph) const;

  Font font_;  // 0 for what is not yet known.
  bool builtin_ = false;
  bool foreign_ =
      false;  // The font is not the arena's. Only then may digits be read as on a seven-segment display.
  int revision_ = 0;
};

}  // namespace crewpilot::persephone
