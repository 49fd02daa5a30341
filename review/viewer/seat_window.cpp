#include "review/viewer/seat_window.h"

#include "review/draw/panels.h"
#include "review/draw/theme.h"

namespace crewpilot::review {
namespace {

using namespace theme;

void draw_button_help(Canvas& canvas, Area area, const ButtonHelp& help, Buttons down) {
  const struct {
    std::vector<std::string_view> keys;
    std::string_view meaning;
    Buttons buttons;
  } rows[] = {{{"← ↑ ↓ →", "W A S D"}, help.pad, kUp | kDown | kLeft | kRight},
              {{"Space", "Z", "J"}, help.a, kA},
              {{"X", "K"}, help.b, kB},
              {{"C", "L"}, help.select, kSelect},
              {{"Enter"}, help.chat, {}}};
  constexpr int kKeysWidth = 134;
  const Area inside = card(canvas, area, "KEYS");
  int y = inside.y + 16;
  for (const auto& row : rows) {
    if (row.meaning.empty()) continue;
    const bool is_down = down.any_of(row.buttons);
    int x = inside.x;
    for (const std::string_view key : row.keys)
      x += keycap(canvas, {x, y}, key, is_down ? Rgb{30, 104, 150} : kRaised) + 5;
    canvas.text({inside.x + kKeysWidth, y}, row.meaning, {is_down ? kText : kDim, 13}, inside.w - kKeysWidth);
    y += 30;
  }
  canvas.text({inside.x, inside.bottom() - 12}, "Close the window to leave the game.", {kFaint, 12},
              inside.w);
}

void draw_chat_box(Canvas& canvas, Area area, const std::optional<std::string>& draft,
                   const std::string& said) {
  const Area inside = card(canvas, area, draft ? "CHAT: ENTER SENDS, ESC CANCELS" : "CHAT");
  if (draft) canvas.outline(area, kAccent);
  const TextStyle font{draft ? kText : kFaint, 15};
  const std::string text = draft ? *draft + "_" : said.empty() ? "Press Enter to type." : "You sent: " + said;
  int y = inside.y + 12;
  for (const std::string& line : canvas.wrapped(text, font, inside.w)) {
    canvas.text({inside.x, y}, line, font, inside.w);
    y += 22;
  }
}

}  // namespace

Result<std::unique_ptr<SeatWindow>> SeatWindow::open(std::function<void()> on_closed) {
  auto seat = std::make_unique<SeatWindow>();
  auto thread = start_window_thread(
      "without --human, a bot plays",
      [self = seat.get(), on_closed = std::move(on_closed)](Window& window, const std::stop_token& stop) {
        window.take_text();
        if (run_page(window, *self, stop)) on_closed();
      });
  if (!thread) return error_of(thread);
  seat->thread_ = *std::move(thread);
  return seat;
}

void SeatWindow::begin(const GameDefinition& game) {
  const std::lock_guard lock(mutex_);
  newest_ = {&game};
  history_ = game.protocol->make_history != nullptr ? game.protocol->make_history() : nullptr;
}

void SeatWindow::show(Message message, const std::string& activity) {
  const std::lock_guard lock(mutex_);
  if (history_) {
    history_->add(message);
  } else {
    newest_.message.assign(message.begin(), message.end());
  }
  newest_.activity = activity;
  has_news_ = true;
}

Action SeatWindow::answer() {
  // A little under a tick, and with one in hand, so that a server in real time is never kept waiting.
  constexpr std::chrono::milliseconds kGap{1000 / (kTicksPerSecond + 1)};
  answer_due_ = std::max(answer_due_ + kGap, std::chrono::steady_clock::now() - kGap);
  std::this_thread::sleep_until(answer_due_);
  const std::lock_guard lock(mutex_);
  Action action = keyboard_.take();
  if (!action.chat.empty()) newest_.said = action.chat;
  return action;
}

void SeatWindow::handle(const Input& input) {
  const std::lock_guard lock(mutex_);
  keyboard_.handle(input);
}

bool SeatWindow::refresh() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(has_news_, false)) return false;
  shown_ = newest_;
  if (history_) shown_.message = history_->summary();
  return true;
}

void SeatWindow::draw(Canvas& canvas) {
  constexpr int kStatusHeight = 70, kHelpHeight = 220;
  std::unique_lock lock(mutex_);
  const Keyboard keyboard = keyboard_;
  lock.unlock();

  const SeatLog seat{.game = shown_.game};
  const Presentation& game = seat.presentation();
  const Area page = canvas.bounds().grown(-kGap);
  const Offset size = fitted(game.screen, std::min(page.h, page.w * 5 / 8));
  const Area picture{page.x, page.y + (page.h - size.y) / 2, size.x, size.y};
  canvas.fill(canvas.bounds(), kPage);
  canvas.paste(Canvas(game, shown_.message), picture);

  const int left = picture.right() + kGap;
  const int width = page.right() - left;
  const Area status =
      card(canvas, {left, page.y, width, kStatusHeight}, shown_.game ? shown_.game->title : "crewpilot");
  canvas.text({status.x, status.y + 14}, shown_.game ? shown_.activity : "waiting for the server",
              {kText, 18, true}, status.w);
  const Area help{left, page.y + kStatusHeight + kGap, width, kHelpHeight};
  draw_button_help(canvas, help, game.help, keyboard.down());
  draw_chat_box(canvas, {left, help.bottom() + kGap, width, page.bottom() - help.bottom() - kGap},
                keyboard.draft(), shown_.said);
}

std::string SeatWindow::title() const {
  if (shown_.game == nullptr) return "crewpilot: waiting for the server";
  return fmt::format("crewpilot: {}, {}", shown_.game->title, shown_.activity);
}

}  // namespace crewpilot::review
