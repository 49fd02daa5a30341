// Notices what happens in a game of Among Them, as one player sees it. docs/logs.md lists the kinds.
#pragma once

#include "bot/among_them/beliefs.h"
#include "record/tick.h"

namespace crewpilot::among_them {

class EventDetector {
 public:
  // Takes every frame in order, and returns what is new on it.
  std::vector<record::Event> see(const Observation& seen, const Beliefs& beliefs, const MapSource& map,
                                 int frame);

 private:
  void note_screen(const Observation& seen, const Beliefs& beliefs);
  void note_play(const PlayView& view, const Beliefs& beliefs, const MapSource& map);
  void note_vote(const VoteView& view, const Beliefs& beliefs);
  record::Event& add(std::string kind, std::optional<Color> who = {}, std::optional<Color> whom = {});
  [[nodiscard]] std::string color_name(std::optional<Color> color) const;

  const Roster* roster_ = nullptr;  // Set by see().
  std::vector<record::Event> events_;
  Screen screen_ = Screen::kUnknown;  // The last that was known.
  bool started_ = false;
  bool alive_ = true;
  std::size_t clues_ = 0;
  std::array<bool, kColorCount> body_seen_{};

  // Of the frame before, if that was a play frame.
  std::optional<WorldPos> position_;
  std::vector<Figure> players_;
  std::optional<int> tasks_left_;
  bool working_ = false;
  bool kill_ready_ = false;

  std::size_t lines_ = 0;  // In this meeting.
  std::array<bool, kMaxPlayers> voted_{};
  // The last votes end a meeting and are never shown. If the viewer's is one of them, this is what it was.
  std::optional<record::Event> own_vote_;
};

}  // namespace crewpilot::among_them
