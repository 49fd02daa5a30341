// The window in which a person plays. It shows only what the server sends to that seat.
#pragma once

#include <mutex>

#include "review/viewer/keyboard.h"
#include "review/viewer/window.h"

namespace crewpilot::review {

// The window has a thread of its own. These calls are for the one that plays.
class SeatWindow final : private LivePage {
 public:
  // `on_closed` is called on the window's thread if the person closes it.
  static Result<std::unique_ptr<SeatWindow>> open(std::function<void()> on_closed);

  // The next message is whole, and is of this game.
  void begin(const GameDefinition& game);
  void show(Message message, const std::string& activity);
  // It waits as long as it must to answer at about the game's own pace, which a server in lock-step then
  // keeps.
  Action answer();

 private:
  struct Shown {
    const GameDefinition* game = nullptr;
    StoredMessage message;
    std::string activity;
    std::string said;  // The last line that was sent.
  };

  void handle(const Input& input) override;
  bool refresh() override;
  void draw(Canvas& canvas) override;
  [[nodiscard]] std::string title() const override;

  std::chrono::steady_clock::time_point answer_due_;  // The playing thread's.
  Shown shown_;                                       // The window's.

  std::mutex mutex_;  // Guards the next four.
  Keyboard keyboard_;
  Shown newest_;
  std::unique_ptr<StreamHistory> history_;  // Null if every message stands alone.
  bool has_news_ = false;

  std::jthread thread_;  // Last, so that it is joined first.
};

}  // namespace crewpilot::review
