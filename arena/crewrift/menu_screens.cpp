#include "arena/among_them/screens.h"
#include "arena/crewrift/screens.h"

namespace crewpilot::crewrift {
namespace {

using among_them::Caption;
using among_them::Player;
using among_them::Role;
using among_them::Screen;
using among_them::State;

constexpr int kChatPanelZ = 30006, kCursorZ = 30007, kIconZ = 30008, kMarkZ = 30009, kTextZ = 30010;

// The corner of entry `index` of `count`, in centred rows of at most `most`.
constexpr ScreenPos grid_cell(int index, int count, int most, int top, int pitch) {
  const int columns = std::clamp(count, 1, most);
  return {(kScreenSize - kActorSize * columns) / 2 + kActorSize * (index % columns),
          top + pitch * (index / columns)};
}

class MenuWriter {
 public:
  MenuWriter(const among_them::Config& config, const State& state, FrameWriter& out)
      : config_(config), state_(state), players_(static_cast<int>(state.players.size())), out_(out) {
    out_.place(object::kBackground, {}, 0, sprite::kBackground);
  }

  void lobby() {
    namespace layout = among_them::lobby;
    const among_them::Rules& rules = config_.rules;
    const bool is_starting = players_ >= rules.min_players;
    captions(is_starting ? layout::kStarting : layout::kWaiting);
    const int wait = state_.timer > 0 ? state_.timer : rules.start_wait_ticks;
    if (is_starting && wait > 0)
      formatted(layout::kCountdownY, "IN {}", (wait + kTicksPerSecond - 1) / kTicksPerSecond);
    for (int index = 0; index < players_; ++index) {
      const ScreenPos cell = grid_cell(index, players_, 6, is_starting ? 31 : 25, kActorSize);
      icon(object::kInLobby + index, cell - Offset{1, 0}, state_.players[index]);
    }
  }

  void game_info() {
    const among_them::Rules& rules = config_.rules;
    caption({"GAME INFO", 33});
    formatted(44, "KILL COOLDOWN {}T", rules.kill_cooldown_ticks);
    formatted(55, "IMPOSTERS {}", rules.imposters_among(players_));
    formatted(66, "TASKS {} EACH", rules.tasks_per_player);
    formatted(77, "VOTE TIMER {}T", rules.vote_timer_ticks);
    if (rules.max_ticks == 0) return caption({"GAME TIMER NONE", 88});
    formatted(88, "GAME TIMER {}T", rules.max_ticks);
  }

  void role_reveal(Role role) {
    caption(among_them::reveal::title(role));
    const auto is_listed = [role](const Player& p) {
      return role == Role::kCrew || p.role == Role::kImposter;
    };
    const auto listed = static_cast<int>(std::ranges::count_if(state_.players, is_listed));
    int place = 0;
    for (const Player& player : state_.players) {
      if (!is_listed(player)) continue;
      icon(object::kRevealed + place, grid_cell(place, listed, 7, 41, 20), player);
      ++place;
    }
  }

  void meeting_call(const among_them::Call& call) {
    const auto capitalised = [](Color color) {
      std::string name(kRoster.names[color]);
      name[0] = static_cast<char>(std::toupper(name[0]));
      return name;
    };
    const Player* caller = state_.in_slot(call.caller);
    formatted(36, "{} {}", caller != nullptr ? capitalised(caller->color) : "Someone",
              call.body ? "reported" : "pressed");
    if (call.body) {
      formatted(43, "{}'s body", capitalised(call.body->color));
    } else {
      caption({"the button", 43});
    }
    if (caller != nullptr) icon(object::kCaller, {29, 73}, *caller);
    out_.place(object::kCause, call.body ? ScreenPos{79, 73} : ScreenPos{81, 75}, kIconZ,
               call.body ? body_sprite(call.body->color, call.body->slot) : sprite::kButton);
  }

  void vote(const Player* viewer, ChatLayout& layout) {
    const int skip_y = vote_skip_y();
    const std::span<const ChatLayout::Entry> chat =
        layout.fit(out_.art().font(), state_.messages, 113 - skip_y);
    text({50, skip_y}, among_them::vote::kSkipText);
    int top = skip_y + 11;
    for (const ChatLayout::Entry& entry : chat) {
      text({20, top}, entry.message->text, entry.lines);
      top += entry.height();
    }
    if (viewer != nullptr) own_marks(*viewer);
    vote_dots();
    out_.define_chat_panel(115 - skip_y);
    out_.place(object::kChatPanel, {0, skip_y + 10}, kChatPanelZ, sprite::kChatPanel);
    vote_timer();
    for (int index = 0; index < players_; ++index) {
      const Player& player = state_.players[index];
      out_.place(
          object::kSeat + index, vote_cell(index), kIconZ,
          player.alive ? player_sprite(player.color, player.slot) : body_sprite(player.color, player.slot));
    }
    top = skip_y + 11;
    int age = static_cast<int>(chat.size());
    for (const ChatLayout::Entry& entry : chat) {
      out_.place(object::kSpeaker + --age, {0, top - 1 + std::max(0, (entry.text_height() - kActorSize) / 2)},
                 kMarkZ, player_sprite(entry.message->color, entry.message->slot));
      top += entry.height();
    }
  }

  void vote_result() {
    if (state_.ejected < 0 || state_.ejected >= players_) return captions(among_them::result::kNobody);
    caption(among_them::result::kEjected);
    icon(object::kEjected, {55, 55}, state_.players[state_.ejected]);
  }

  void game_over() {
    namespace over = among_them::over;
    caption(over::title(state_.outcome.value_or(among_them::Outcome::kDraw)));
    for (int index = 0; index < players_; ++index) {
      const Player& player = state_.players[index];
      if (!player.alive) out_.define_struck_text(object::kText + texts_, over::label_text(player.role));
      text(over::label(index), over::label_text(player.role));
    }
    for (int index = 0; index < players_; ++index)
      icon(object::kAtGameOver + index, over::player(index) - Offset{1, 3}, state_.players[index]);
  }

  void captions(std::span<const Caption> lines) {
    for (const Caption& line : lines) caption(line);
  }

 private:
  void text(ScreenPos corner, std::string_view words, std::span<const std::string_view> lines = {}) {
    const int id = object::kText + texts_++;
    out_.define_text(id, "", words, lines);
    out_.place(id, corner, kTextZ, id);
  }
  void caption(const Caption& line) { text(line.corner(out_.art().font().width(line.text)), line.text); }
  template <class... Args>
  void formatted(int y, fmt::format_string<Args...> pattern, Args&&... args) {
    fmt::memory_buffer words;
    fmt::format_to(std::back_inserter(words), pattern, std::forward<Args>(args)...);
    caption({{words.data(), words.size()}, y});
  }
  void icon(int id, ScreenPos corner, const Player& player) {
    out_.place(id, corner, kIconZ, player_sprite(player.color, player.slot));
  }

  static constexpr int kVoteColumns = 7, kVotePitch = 22;
  [[nodiscard]] ScreenPos vote_cell(int index) const {
    return grid_cell(index, players_, kVoteColumns, 2, kVotePitch);
  }
  [[nodiscard]] int vote_skip_y() const {
    return 3 + kVotePitch * ((players_ + kVoteColumns - 1) / kVoteColumns);
  }

  void own_marks(const Player& viewer) {
    if (viewer.cursor >= players_) {
      out_.place(object::kCursor, {49, vote_skip_y() - 1}, kCursorZ, sprite::kSkipCursor);
    } else {
      out_.place(object::kCursor, vote_cell(viewer.cursor) - Offset{0, 1}, kCursorZ, sprite::kCursor);
    }
    const auto index = static_cast<int>(&viewer - state_.players.data());
    out_.place(object::kOwnSeat, vote_cell(index) + Offset{8, -2}, kMarkZ,
               sprite::kOwnSeat + place_of(viewer.color));
  }

  void vote_dots() {
    const auto dots = [&](int vote, int first_id, ScreenPos first) {
      int nth = 0;
      for (int voter = 0; voter < players_; ++voter) {
        const Player& player = state_.players[voter];
        if (player.vote != vote) continue;
        out_.place(first_id + voter, first + Offset{2 * (nth % 8), nth / 8}, kMarkZ,
                   sprite::kVote + place_of(player.color));
        ++nth;
      }
    };
    for (int target = 0; target < players_; ++target)
      dots(target, object::kVote + among_them::kMaxPlayers * target, vote_cell(target) + Offset{1, 19});
    dots(among_them::kSkipVote, object::kSkipVote, {80, vote_skip_y()});
  }

  void vote_timer() {
    constexpr ScreenRect kBar = among_them::vote::kTimer;
    const bool is_closing = state_.closing_timer > 0;
    out_.define_bar(sprite::kVoteTimer, {kBar.w, kBar.h}, is_closing ? state_.closing_timer : state_.timer,
                    is_closing ? config_.variant.vote_closing_ticks : config_.rules.vote_timer_ticks,
                    "vote timer");
    out_.place(object::kVoteTimer, kBar.origin(), kTextZ, sprite::kVoteTimer);
  }

  const among_them::Config& config_;
  const State& state_;
  int players_;
  FrameWriter& out_;
  int texts_ = 0;  // So far on this screen.
};

}  // namespace

std::span<const ChatLayout::Entry> ChatLayout::fit(const Font& font,
                                                   const std::vector<among_them::ChatMessage>& messages,
                                                   int rows) {
  constexpr int kLineWidth = 107;
  if (messages != messages_) {
    messages_ = messages;
    entries_.clear();
    for (const among_them::ChatMessage& message : messages_) {
      Entry& entry =
          entries_.emplace_back(Entry{&message, among_them::wrap_message(font, message.text, kLineWidth)});
      for (std::string_view& line : entry.lines) line = line.substr(0, line.find_last_not_of(' ') + 1);
    }
  }
  std::size_t first = entries_.size();
  while (first > 0 && (rows -= entries_[first - 1].height()) >= 0) --first;
  return std::span(entries_).subspan(first);
}

void write_menu(const among_them::Config& config, const State& state, const Player* viewer, ChatLayout& chat,
                FrameWriter& out) {
  MenuWriter menu(config, state, out);
  switch (state.phase) {
    case Screen::kLobby:
      return menu.lobby();
    case Screen::kGameInfo:
      return menu.game_info();
    case Screen::kRoleReveal:
      return menu.role_reveal(viewer != nullptr ? viewer->role : Role::kCrew);
    case Screen::kMeetingCall:
      return menu.meeting_call(state.call.value_or(among_them::Call{}));
    case Screen::kVoting:
      return menu.vote(viewer, chat);
    case Screen::kVoteResult:
      return menu.vote_result();
    case Screen::kGameOver:
      return menu.game_over();
    default:
      return menu.captions(among_them::kSpectating);
  }
}

}  // namespace crewpilot::crewrift
