// Fills in a log's entries for the Among Them player. It takes every frame, in order.
#pragma once

#include "base/files.h"
#include "bot/among_them/logging/event_detector.h"
#include "bot/among_them/logging/mind.h"
#include "bot/recording/grid_sampler.h"

namespace crewpilot::among_them {

class Describer {
 public:
  void describe(const PolicyBot& bot, record::Entry& entry) {
    record::Tick& tick = entry.tick;
    tick.mind = mind_of(bot, tick.number);
    tick.mind.evidence = evidence_.update(bot.beliefs(), tick.number);
    if (map_ != bot.map()) entry.map = map_ = bot.map();
    if (!map_->source.bounds().empty()) tick.mind.walls = walls_.update(bot.navigator());
    tick.mind.grid = grid_.shoot(*bot.navigator().terrain().overlay);
    entry.events = events_.see(bot.observation(), bot.beliefs(), bot.ship().source, tick.number);
    if (bot.status().stuck && tick.mind.position)
      entry.place = printable(map_->source.room_at(*tick.mind.position));
  }

 private:
  EventDetector events_;
  ShownEvidence evidence_;
  FoundWalls walls_;
  GridSampler grid_;
  SharedMap map_;  // The last that was logged.
};

}  // namespace crewpilot::among_them
