#include "perception/persephone/font_learner.h"

#include "perception/persephone/observation.h"

namespace crewpilot::persephone {
namespace {

// By character: its place in a Font.
constexpr auto kPlaces = [] {
  std::array<std::uint8_t, 128> places{};
  for (std::size_t i = 0; i < Font::kCharacters.size(); ++i)
    places[Font::kCharacters[i]] = static_cast<std::uint8_t>(i);
  return places;
}();

Glyph glyph_at(const Picture& picture, ScreenPos corner, Color ink) {
  const bool has_gap = corner.x + Font::kWidth < kScreenSize;
  unsigned bits = 0;
  for (int y = 0; y < Font::kHeight; ++y) {
    const Color* row = picture.row(corner.y + y) + corner.x;
    for (int x = 0; x < Font::kWidth; ++x) bits |= static_cast<unsigned>(row[x] == ink) << (3 * y + x);
    if (has_gap && row[Font::kWidth] == ink) bits |= kSmudged;
  }
  return static_cast<Glyph>(bits);
}

TextLine line_of(const Picture& picture, const Label& label) {
  return {picture, label.at, label.ink, static_cast<int>(label.text.size())};
}

// A digit's strokes are told by the middle of each, which its corners and serifs do not touch.
std::optional<int> by_segments(Glyph glyph) {
  constexpr std::array<Offset, 7> kSegments = {{{1, 0}, {2, 1}, {2, 3}, {1, 4}, {0, 3}, {0, 1}, {1, 2}}};
  constexpr std::array kDigits = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f};
  const auto inked = [&](Offset p) { return (glyph >> (3 * p.y + p.x) & 1) != 0; };
  if (inked({1, 1}) && inked({1, 2}) && inked({1, 3})) return 1;  // Its stem may stand in the middle.
  int lit = 0;
  for (std::size_t i = 0; i < kSegments.size(); ++i) lit |= static_cast<int>(inked(kSegments[i])) << i;
  const auto* found = std::ranges::find(kDigits, lit);
  return found == kDigits.end() ? std::nullopt : std::optional(static_cast<int>(found - kDigits.begin()));
}

// The characters that the game's own text may never teach, by the strokes that they have in any font.
char by_strokes(Glyph glyph) {
  const auto row = [&](int y) { return glyph >> Font::kWidth * y & 7; };  // The left pixel is 1.
  const bool barred = row(0) == 7 && row(4) == 7;
  if (row(0) == 7 && row(1) == 1 && row(2) % 4 == 3 && row(3) == 1 && row(4) == 1) return 'F';
  if (row(0) == 5 && row(1) == 5 && row(2) == 5 && row(4) == 2) return 'V';
  if (barred && row(1) >= 4 && row(2) == 2 && row(3) % 2 == 1) return 'Z';
  if (row(0) + row(1) + row(2) == 0 && row(3) != 0 && row(4) != 0) return ',';
  return kUnreadable;
}

}  // namespace

TextLine::TextLine(const Picture& picture, ScreenPos corner, Color ink, int most) {
  if (!kScreen.contains(corner) || corner.y + Font::kHeight > kScreenSize) return;
  for (int i = 0; i < most && corner.x + Font::kWidth <= kScreenSize; ++i, corner.x += Font::kAdvance) {
    glyphs_[i] = glyph_at(picture, corner, ink);
    if (glyphs_[i] != 0) size_ = i + 1;
  }
}

TextLine TextLine::centered(const Picture& picture, int y, Color ink) {
  constexpr int kMargin = 3;
  int left = kScreenSize;
  int right = 0;
  ScreenRect{kMargin, y, kScreenSize - 2 * kMargin, Font::kHeight}.intersection(kScreen).for_each(
      [&](ScreenPos p) {
        if (picture.at(p) != ink) return;
        left = std::min(left, p.x);
        right = std::max(right, p.x);
      });
  const int count = (right - left + Font::kAdvance) / Font::kAdvance;
  return count <= 0 ? TextLine() : TextLine(picture, centered_at(count, y), ink, count);
}

Glyphs TextLine::word(int n) const {
  for (int start = 0; start < size_;) {
    int end = start;
    while (end < size_ && glyphs_[end] != 0) ++end;
    if (end > start && n-- == 0) return from(start).first(end - start);
    start = end + 1;
  }
  return {};
}

bool spells(Glyphs glyphs, std::string_view text) {
  if (glyphs.size() != text.size()) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((glyphs[i] == 0) != (text[i] == ' ') || is_smudged(glyphs[i])) return false;
    for (std::size_t j = 0; j < i; ++j) {
      if ((glyphs[i] == glyphs[j]) != (text[i] == text[j])) return false;
    }
  }
  return true;
}

bool spells(const Picture& picture, const Label& label) {
  return glyph_at(picture, label.at, label.ink) != 0 &&
         spells(line_of(picture, label).first(label.text.size()), label.text);
}

char FontLearner::character_of(Glyph glyph) const {
  if (glyph == 0) return ' ';
  const auto* found = std::ranges::find(font_.glyphs, glyph);
  return found == font_.glyphs.end() ? kUnreadable : Font::kCharacters[found - font_.glyphs.begin()];
}

bool FontLearner::fits(Glyphs glyphs, std::string_view text) const {
  if (glyphs.size() != text.size()) return false;
  bool all_known = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const Glyph known = text[i] == ' ' ? Glyph{0} : font_.glyphs[kPlaces[text[i]]];
    const bool is_new = known == 0 && text[i] != ' ';
    if (is_new ? character_of(glyphs[i]) != kUnreadable : glyphs[i] != known) return false;
    all_known = all_known && !is_new;
  }
  return all_known || spells(glyphs, text);
}

void FontLearner::learn(Glyphs glyphs, std::string_view text) {
  constexpr int kEnoughToRecognise = 6;
  const int before = revision_;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != ' ' && std::exchange(font_.glyphs[kPlaces[text[i]]], glyphs[i]) == 0) ++revision_;
  }
  if (revision_ == before) return;
  const Font& ours = builtin_art().font;
  int same = 0;
  for (std::size_t i = 0; i < ours.glyphs.size(); ++i) {
    foreign_ = foreign_ || (font_.glyphs[i] != 0 && font_.glyphs[i] != ours.glyphs[i]);
    same += static_cast<int>(font_.glyphs[i] != 0);
  }
  builtin_ = !foreign_ && same >= kEnoughToRecognise;
  if (builtin_) font_ = ours;
}

bool FontLearner::reads(Glyphs glyphs, std::string_view text) {
  if (!fits(glyphs, text)) return false;
  learn(glyphs, text);
  return true;
}

bool FontLearner::reads(const Picture& picture, const Label& label) {
  return glyph_at(picture, label.at, label.ink) != 0 &&
         reads(line_of(picture, label).first(label.text.size()), label.text);
}

void FontLearner::teach(Glyphs glyphs, std::string_view text) {
  if (reads(glyphs, text) || !spells(glyphs, text)) return;
  font_ = {};
  builtin_ = foreign_ = false;
  learn(glyphs, text);
}

void FontLearner::teach(const Picture& picture, const Label& label) {
  teach(line_of(picture, label).first(label.text.size()), label.text);
}

bool FontLearner::shows_over_clutter(const Picture& picture, const Label& label) const {
  const TextLine line = line_of(picture, label);
  const Glyphs glyphs = line.first(label.text.size());
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    if (label.text[i] == ' ') continue;
    const Glyph known = font_.glyphs[kPlaces[label.text[i]]];
    if (glyphs[i] == 0 || (glyphs[i] & known) != known) return false;
  }
  return true;
}

std::optional<int> FontLearner::number(Glyphs glyphs) {
  constexpr std::size_t kMostDigits = 4;
  if (glyphs.empty() || glyphs.size() > kMostDigits) return {};
  int value = 0;
  for (const Glyph& glyph : glyphs) {
    char c = character_of(glyph);
    if (const std::optional<int> digit = c == kUnreadable && foreign_ ? by_segments(glyph) : std::nullopt) {
      c = static_cast<char>('0' + *digit);
      if (!reads({&glyph, 1}, {&c, 1})) return {};
    }
    if (c < '0' || c > '9') return {};
    value = 10 * value + (c - '0');
  }
  return value;
}

std::optional<int> FontLearner::seconds(Glyphs glyphs) {
  if (glyphs.size() < 4) return {};
  const std::optional<int> minutes = number(glyphs.first(glyphs.size() - 3));
  const std::optional<int> rest = number(glyphs.last(2));
  // The colon comes last, so that "0:7.5" does not teach a digit as one.
  if (!minutes || !rest || !reads(glyphs.last(3).first(1), ":")) return {};
  return 60 * *minutes + *rest;
}

void FontLearner::transcribe(Glyphs glyphs, std::string& text) const {
  text.clear();
  const auto is_known = [&](char c) { return font_.glyphs[kPlaces[c]] != 0; };
  for (const Glyph glyph : glyphs) {
    char c = character_of(glyph);
    if (c == kUnreadable && foreign_ && !is_smudged(glyph)) {
      c = by_strokes(glyph);
      // These letters could be taken for digits.
      const bool may_be_digit =
          c == kUnreadable && std::ranges::all_of(std::string_view("BDGIOQSTY"), is_known);
      if (const std::optional<int> digit = may_be_digit ? by_segments(glyph) : std::nullopt)
        c = static_cast<char>('0' + *digit);
      if (c != kUnreadable && is_known(c)) c = kUnreadable;
    }
    text += c;
  }
}

}  // namespace crewpilot::persephone
