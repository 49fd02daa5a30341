// Reads the vote screen: its seats, cursor and votes, and its messages and who said them.
#include <bit>
#include <utility>

#include "perception/among_them/menus.h"
#include "perception/stencil.h"
#include "perception/text.h"

namespace crewpilot::among_them {
namespace {
using SeatSet = unsigned;  // Bit i is seat i.

std::vector<Seat> read_seats(const Picture& picture, const Art& art, int fewest, int most) {
  for (int count = most; count >= fewest; --count) {
    std::vector<Seat> seats;
    for (int i = 0; i < count; ++i) {
      const std::optional<Color> living = read_tint(picture, art.player, vote::player(i, count));
      const std::optional<Color> color =
          living ? living : read_tint(picture, art.body, vote::player(i, count));
      if (!color) break;
      seats.push_back({*color, living.has_value()});
    }
    if (std::ssize(seats) == count) return seats;
  }
  return {};
}

// The marks are single pixels on a backdrop that uses their colours, and under a cursor that does too. So
// each is judged against what would be there without it.
class MarkReader {
 public:
  MarkReader(const Picture& picture, const Art& art, VoteView& view)
      : picture_(picture),
        backdrop_(art.backdrop),
        view_(view),
        count_(static_cast<int>(view.seats.size())) {}

  void read_cursor() {
    for (int choice = 0; choice <= count_; ++choice) {
      const ScreenRect box = vote::cursor(choice, count_);
      const Color* top = picture_.row(box.y) + box.x;
      if (std::count(top, top + box.w, kInk) == box.w) view_.cursor = choice;
    }
  }

  void read_own_seat(std::optional<Color> self) {
    std::optional<std::pair<int, int>> best;  // How well a seat's mark shows, and how many show that well.
    for (int seat = 0; seat < count_; ++seat) {
      const Color color = view_.seats[seat].color;
      const ScreenPos left = vote::own_mark(seat, count_);
      const ScreenPos right = left + Offset{1, 0};
      if (picture_.at(left) != (color == 0 ? kInk : color)) continue;
      if (picture_.at(right) != (color == 0 ? vote::kBlackMark : color)) continue;
      const int score = (stands_out(left) || stands_out(right) ? 2 : 0) + (color == self ? 1 : 0);
      if (best && score == best->first) ++best->second;
      if (best && score <= best->first) continue;
      best = {score, 1};
      view_.own_seat = seat;
    }
    if (best && best->second > 1) view_.own_seat.reset();
  }

  // Voters stand in list order and vote once, which settles the marks that more than one could have made.
  void read_votes() {
    std::vector<Mark> marks;
    for (int choice = 0; choice <= count_; ++choice) read_marks(choice, marks);
    for (int round = 0; round < count_; ++round) {
      for (std::size_t i = 0; i < marks.size(); ++i) narrow(marks, i);
    }
    for (const Mark& mark : marks) {
      if (!std::has_single_bit(mark.voters)) continue;
      view_.seats[std::countr_zero(mark.voters)].vote = mark.choice == count_ ? kSkipVote : mark.choice;
    }
  }

 private:
  struct Mark {
    int choice = 0;
    SeatSet voters = 0;  // Who could have made it.
  };

  [[nodiscard]] Color beneath(ScreenPos p) const {
    const ScreenRect box = view_.cursor ? vote::cursor(*view_.cursor, count_) : ScreenRect{};
    return box.contains(p) && !box.grown(-1).contains(p) ? kInk : backdrop_.at(p);
  }
  [[nodiscard]] bool stands_out(ScreenPos p) const { return picture_.at(p) != beneath(p); }
  [[nodiscard]] bool under_own_mark(ScreenPos p) const {
    const ScreenPos mark = view_.own_seat ? vote::own_mark(*view_.own_seat, count_) : ScreenPos{-2, -2};
    return p == mark || p == mark + Offset{1, 0};
  }

  // A mark that does not show is known to be there only if one after it does.
  void read_marks(int choice, std::vector<Mark>& marks) const {
    std::size_t proven = marks.size();
    for (int nth = 0; nth < count_; ++nth) {
      const ScreenPos at = vote::voter(choice, count_, nth);
      const ScreenPos left = at - Offset{1, 0};
      const auto could_be = [&](ScreenPos p, Color color) {
        return under_own_mark(p) || picture_.at(p) == color;
      };
      Mark mark{choice};
      for (int seat = 0; seat < count_; ++seat) {
        const Color color = view_.seats[seat].color;
        const bool fits = color == 0 ? could_be(at, kInk) && could_be(left, vote::kBlackMark)
                                     : could_be(at, color) && could_be(left, beneath(left));
        if (fits && view_.seats[seat].alive) mark.voters |= 1U << seat;
      }
      if (mark.voters == 0) break;
      marks.push_back(mark);
      const auto shows = [&](ScreenPos p) { return !under_own_mark(p) && stands_out(p); };
      if (shows(at) || shows(left)) proven = marks.size();
    }
    marks.resize(proven);
  }

  static void narrow(std::vector<Mark>& marks, std::size_t i) {
    const SeatSet voters = marks[i].voters;
    if (voters == 0) return;
    for (std::size_t k = 0; k < marks.size(); ++k) {
      if (k != i && std::has_single_bit(voters)) marks[k].voters &= ~voters;
      if (marks[k].choice != marks[i].choice) continue;
      if (k > i) marks[k].voters &= ~0U << (std::countr_zero(voters) + 1);
      if (k < i) marks[k].voters &= std::bit_floor(voters) - 1;
    }
  }

  const Picture& picture_;
  const Picture& backdrop_;
  VoteView& view_;
  int count_;
};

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

std::optional<VoteView> read_vote(const Picture& picture, const Art& art, std::optional<Color> self) {
  for (const auto& [fewest, most] : {std::pair{1, 8}, {9, kMaxPlayers}}) {
    if (!shows_text(picture, art.backdrop, art.font, vote::skip_label(most), vote::kSkipText, kInk)) continue;
    VoteView view{read_seats(picture, art, fewest, most)};
    if (view.seats.empty()) continue;
    MarkReader marks(picture, art, view);
    marks.read_cursor();
    marks.read_own_seat(self);
    marks.read_votes();

    const Color* bar = picture.row(vote::kTimer.y) + vote::kTimer.x;
    view.timer = {static_cast<int>(std::count(bar, bar + vote::kTimer.w, kBarFull)), vote::kTimer.w};
    return view;
  }
  return std::nullopt;
}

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
