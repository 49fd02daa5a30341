#include "arena/among_them/screens.h"

namespace crewpilot::among_them {
namespace {

void draw_chat(const Art& art, const State& state, Picture& picture) {
  const int seats = static_cast<int>(state.players.size());
  picture.fill(vote::chat_panel(seats), 0);

  struct Shown {
    Color speaker;
    std::vector<std::string_view> lines;
  };
  std::vector<Shown> fitting;
  int room = vote::chat_rows(seats);
  for (std::size_t i = state.messages.size(); i-- > 0;) {
    Shown shown{state.messages[i].color, wrap_message(art.font, state.messages[i].text)};
    room -= vote::message_height(static_cast<int>(shown.lines.size()));
    if (room < 0) break;
    fitting.insert(fitting.begin(), std::move(shown));
  }
  int top = vote::chat_top(seats);
  for (const Shown& shown : fitting) {
    const int lines = static_cast<int>(shown.lines.size());
    art.player.tinted(shown.speaker).draw(picture, vote::speaker(top, lines));
    for (int line = 0; line < lines; ++line) {
      art.font.draw(picture, {vote::kChatX, top + vote::kLineHeight * line}, shown.lines[line], kInk);
    }
    top += vote::message_height(lines);
  }
}

void draw_outline(Picture& picture, ScreenRect box) {
  for (const int y : {box.y, box.bottom() - 1}) picture.fill({box.x, y, box.w, 1}, kInk);
  for (const int x : {box.x, box.right() - 1}) picture.fill({x, box.y, 1, box.h}, kInk);
}

void draw_voters(const State& state, int choice, Picture& picture) {
  const int seats = static_cast<int>(state.players.size());
  int nth = 0;
  for (const Player& voter : state.players) {
    if (voter.vote != (choice == seats ? kSkipVote : choice)) continue;
    const ScreenPos at = vote::voter(choice, seats, nth++);
    picture.put(at, voter.color == 0 ? kInk : voter.color);
    if (voter.color == 0) picture.put(at - Offset{1, 0}, vote::kBlackMark);
  }
}

}  // namespace

std::vector<std::string_view> wrap_message(const Font& font, std::string_view text, int line_width) {
  const auto skip_spaces = [&] { text.remove_prefix(std::min(text.size(), text.find_first_not_of(' '))); };
  std::vector<std::string_view> lines;
  for (skip_spaces(); !text.empty() && lines.size() < vote::kChatMaxLines; skip_spaces()) {
    std::size_t fit = 0;
    for (int width = 0; fit < text.size() && (width += font.advance(text[fit])) <= line_width;) ++fit;
    const std::size_t space = text.substr(0, fit).rfind(' ');
    if (fit < text.size() && space != std::string_view::npos) fit = space + 1;
    lines.push_back(text.substr(0, fit));
    text.remove_prefix(fit);
  }
  return lines;
}

void draw_vote(const Art& art, const Rules& rules, const State& state, const Player& viewer,
               Picture& picture) {
  const int seats = static_cast<int>(state.players.size());
  for (int seat = 0; seat < seats; ++seat) {
    const Player& player = state.players[seat];
    (player.alive ? art.player : art.body).tinted(player.color).draw(picture, vote::player(seat, seats));
    if (&player == &viewer) {
      const ScreenPos mark = vote::own_mark(seat, seats);
      picture.put(mark, player.color == 0 ? kInk : player.color);
      picture.put(mark + Offset{1, 0}, player.color == 0 ? vote::kBlackMark : player.color);
    }
    if (viewer.cursor == seat && player.alive) draw_outline(picture, vote::cursor(seat, seats));
    draw_voters(state, seat, picture);
  }
  art.font.draw(picture, vote::skip_label(seats), vote::kSkipText, kInk);
  if (viewer.cursor == seats) draw_outline(picture, vote::cursor(seats, seats));
  draw_voters(state, seats, picture);
  draw_chat(art, state, picture);
  draw_bar(picture, vote::kTimer, state.timer, rules.vote_timer_ticks);
}

}  // namespace crewpilot::among_them
