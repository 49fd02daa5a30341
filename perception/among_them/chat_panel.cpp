// Reads the vote screen's messages and who said them.
#include <utility>

#include "perception/among_them/menus.h"
#include "perception/stencil.h"
#include "perception/text.h"

namespace crewpilot::among_them {
namespace {

// A line breaks at a space unless it is one word that fills the width.
bool broke_in_a_word(const Font& font, const std::string& line, const std::string& next) {
  return line.find(' ') == std::string::npos &&
         font.width(line) + 1 + font.advance(next[0]) > vote::kChatWidth;
}

std::string read_message(const Picture& picture, const Font& font, int top, int lines) {
  std::string text;
  std::string before;
  for (int i = 0; i < lines; ++i) {
    std::string line =
        read_line(picture, font, {vote::kChatX, top + vote::kLineHeight * i}, kInk).value_or("");
    if (line.empty()) continue;
    if (!before.empty() && !broke_in_a_word(font, before, line)) text += ' ';
    text += line;
    before = std::move(line);
  }
  disambiguate(font, text);
  return text;
}

}  // namespace

std::vector<ChatLine> read_chat(const Picture& picture, const Art& art, int seats) {
  std::vector<ChatLine> chat;
  const int bottom = vote::chat_top(seats) + vote::chat_rows(seats);
  // The speaker stands halfway down the message, which tells how many lines it has.
  int top = vote::chat_top(seats);
  for (int lines = 1; lines <= vote::kChatMaxLines && top + vote::message_height(lines) <= bottom; ++lines) {
    const std::optional<Color> speaker = read_tint(picture, art.player, vote::speaker(top, lines));
    if (!speaker) continue;
    chat.push_back({*speaker, read_message(picture, art.font, top, lines)});
    top += vote::message_height(std::exchange(lines, 0));
  }
  return chat;
}

}  // namespace crewpilot::among_them
