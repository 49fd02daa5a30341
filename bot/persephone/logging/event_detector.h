// Notices what happens in a game of Persephone's Escape, as one player sees it. docs/logs.md lists the kinds.
#pragma once

#include "bot/recording/grid_sampler.h"
#include "perception/persephone/observation.h"
#include "record/tick.h"

namespace crewpilot::persephone {

class EventDetector {
 public:
  // Takes every frame in order, with its mind filled in, and adds its events and from time to time the grid.
  void note(const Observation& seen, const Overlay& overlay, record::Entry& entry);

 private:
  void note_phase(const Observation& seen);
  void note_whisper(const Observation& seen);
  void note_lines(const std::vector<Line>& lines, std::vector<Line>& before);
  void note_exchange(const ExchangeView& view);
  record::Event& add(std::string kind, std::string who = {}, std::string whom = {}, std::string text = {});

  std::vector<record::Event> events_;
  GridSampler grid_sampler_;
  View view_ = View::kUnknown;
  std::optional<int> room_;
  std::optional<WorldPos> position_;  // The last that was known in this room.
  bool locked_ = false;
  int round_ = 0;
  bool in_whisper_ = false;
  bool over_ = false;
  std::vector<Line> whispered_, shouted_;  // As last seen.
};

}  // namespace crewpilot::persephone
