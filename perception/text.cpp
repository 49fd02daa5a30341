#include "perception/text.h"

#include <tuple>

namespace crewpilot {
namespace {

bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_character(char c) { return is_lower(c) || is_upper(c) || is_digit(c) || c == '\''; }
bool is_symbol(char c) { return !is_word_character(c); }

// The characters that are drawn just as `c` is, including `c`.
std::string twins_of(const Font& font, char c) {
  std::string twins;
  for (char other = Font::kFirst; other <= Font::kLast; ++other) {
    if (font.glyph(other) == font.glyph(c)) twins += other;
  }
  return twins;
}

// The kind of character that is likeliest at `at`. `sure` is the text with '\0' for each doubtful one.
auto likely_kind(std::string_view sure, std::size_t at) -> bool (*)(char) {
  const auto in_word = [&](std::size_t i) {
    return i < sure.size() && (sure[i] == 0 || is_word_character(sure[i]));
  };
  std::size_t first = at;
  std::size_t end = at + 1;
  while (in_word(first - 1)) --first;
  while (in_word(end)) ++end;
  const std::string_view word = sure.substr(first, end - first);
  const auto lower = std::ranges::count_if(word, is_lower);
  const auto upper = std::ranges::count_if(word, is_upper);

  if (word.size() == 1) {
    const auto beside = [&](std::size_t i) { return i < sure.size() && sure[i] != ' '; };
    return beside(at - 1) && beside(at + 1) ? is_symbol : is_upper;  // "{|}", or the word "I".
  }
  if (lower + upper == 0 && std::ranges::any_of(word, is_digit)) return is_digit;
  if (at == first) {
    // "lime" and "left", but "It", "In" and "I'm".
    const char next = word.size() > 2 && word[1] == 0 ? word[2] : word[1];
    return std::string_view("aeiouy").find(next) != std::string_view::npos ? is_lower : is_upper;
  }
  // "All" and "I'll" have no other lower case; "HI" and "WIN" have no doubled letter.
  const bool doubled = sure[at - 1] == 0 || (at + 1 < end && sure[at + 1] == 0);
  return lower > 0 || (upper <= 1 && doubled) ? is_lower : is_upper;
}

}  // namespace

bool shows_text(const Picture& picture, const Picture& behind, const Font& font, ScreenPos corner,
                std::string_view text, Color ink) {
  for (const char c : text) {
    for (const std::uint8_t column : font.glyph(c)) {
      for (int y = 0; y < Font::kHeight; ++y) {
        const ScreenPos p = corner + Offset{0, y};
        if (kScreen.contains(p) && picture.at(p) != ((column >> y & 1) != 0 ? ink : behind.at(p)))
          return false;
      }
      ++corner.x;
    }
    ++corner.x;
  }
  return true;
}

std::optional<std::string> read_line(const Picture& picture, const Font& font, ScreenPos corner, Color ink) {
  if (!kScreen.contains(corner) || corner.y + Font::kHeight > kScreenSize) return std::nullopt;
  std::array<std::uint8_t, kScreenSize + Font::kMaxWidth + 1> columns{};
  int end = corner.x;
  for (int x = corner.x; x < kScreenSize; ++x) {
    for (int y = 0; y < Font::kHeight; ++y) {
      if (picture.at({x, corner.y + y}) == ink) columns[x] |= 1 << y;
    }
    if (columns[x] != 0) end = x + 1;
  }
  // A glyph may have a blank column inside, so work from the right: first[x] starts the reading of
  // everything from x on that has the fewest characters.
  std::array<char, columns.size()> first{};
  std::array<int, columns.size()> count{};
  for (int x = end - 1; x >= corner.x; --x) {
    if (x > corner.x && columns[x - 1] != 0) continue;
    for (char c = Font::kFirst; c <= Font::kLast; ++c) {
      const Font::Glyph& glyph = font.glyph(c);
      if (glyph[0] != columns[x]) continue;
      const int next = x + font.advance(c);
      if (columns[next - 1] != 0 || (next < end && first[next] == 0)) continue;
      if (!std::equal(glyph.begin(), glyph.end(), &columns[x])) continue;
      if (first[x] == 0 || count[next] + 1 < count[x])
        std::tie(first[x], count[x]) = std::pair{c, count[next] + 1};
    }
  }
  std::string text;
  for (int x = corner.x; x < end; x += font.advance(first[x])) {
    if (first[x] == 0) return std::nullopt;
    text += first[x];
  }
  return text;
}

void disambiguate(const Font& font, std::string& text) {
  std::string sure = text;
  for (char& c : sure) {
    if (twins_of(font, c).size() > 1) c = 0;
  }
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (sure[i] != 0) continue;
    const std::string twins = twins_of(font, text[i]);
    const auto choice = std::ranges::find_if(twins, likely_kind(sure, i));
    if (choice != twins.end()) text[i] = *choice;
  }
}

}  // namespace crewpilot
