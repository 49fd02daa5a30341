// Shows a server's whole game as it is played. The window has a thread of its own, and no tick waits for it.
#pragma once

#include <deque>
#include <mutex>

#include "arena/overview.h"
#include "review/viewer/window.h"

namespace crewpilot::review {

class ServerWindow final : private LivePage {
 public:
  // If the user closes the window, the server goes on.
  static Result<std::unique_ptr<ServerWindow>> open(const GameDefinition& game);
  explicit ServerWindow(const GameDefinition& game) : game_(game) {}

  void show(arena::Overview overview);
  // Adds a line to the news.
  void tell(const std::string& line);

 private:
  struct Shown {
    arena::Overview overview;
    std::deque<std::string> news;
  };

  bool refresh() override;
  void draw(Canvas& canvas) override;
  [[nodiscard]] std::string title() const override;

  const GameDefinition& game_;
  Shown shown_;  // The window's, as is the next.
  MapView map_view_;

  std::mutex mutex_;  // Guards the next two.
  Shown newest_;
  bool has_news_ = false;

  std::jthread thread_;  // Last, so that it is joined first.
};

}  // namespace crewpilot::review
