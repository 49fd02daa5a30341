// What the story needs from a pass over every frame of a log.
#pragma once

#include "game/presentation.h"
#include "record/track.h"

namespace crewpilot::review {

// A part of the bot's path with no jump in it.
struct Walk {
  int round = 0;  // From 0.
  bool alive = true;
  std::vector<WorldPos> points;
  std::string room;  // As in Mind.
};

struct LogSummary {
  std::string self, role, team;
  std::map<std::string, std::string> roles;  // By player, where known.
  std::vector<Walk> walks;
  std::map<std::string, record::GridSnapshot> grids;  // The last of each room.
  std::map<int, std::string> rooms;                   // By the frame on which the bot entered each.
  std::vector<int> think_us;                          // One for each frame that it answered, sorted.
  std::optional<int> last_suspicion;                  // The last frame on which it was alive and had any.
  int frames = 0, player_size = 0;
};

LogSummary summarize(record::Track& track, const Presentation& game, record::FrameRange range);

}  // namespace crewpilot::review
