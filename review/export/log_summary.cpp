#include "review/export/log_summary.h"

namespace crewpilot::review {
namespace {

void extend(std::vector<Walk>& walks, bool continues, int round, const record::Mind& mind) {
  if (!continues || walks.back().alive != mind.alive || walks.back().room != mind.room)
    walks.push_back({round, mind.alive, {}, mind.room});
  std::vector<WorldPos>& points = walks.back().points;
  // The last point is moved along until it is a few pixels from the one before.
  if (points.size() > 1 && chebyshev(points.back() - points[points.size() - 2]) < 5) points.pop_back();
  points.push_back(*mind.position);
}

}  // namespace

LogSummary summarize(record::Track& track, const Presentation& game, record::FrameRange range) {
  LogSummary found;
  std::optional<WorldPos> before;
  int round = static_cast<int>(
      std::ranges::count(track.events_in({0, range.from - 1}), game.round_event, &record::Event::kind));
  static_cast<void>(track.for_each(range, 1, [&](const record::Tick& tick) {
    const record::Mind& mind = tick.mind;
    ++found.frames;
    if (tick.acted) found.think_us.push_back(tick.think_us);
    if (!mind.self.empty()) found.self = mind.self;
    if (!mind.role.empty()) found.role = mind.role;
    if (!mind.team.empty()) found.team = mind.team;
    if (!mind.grid.empty()) found.grids[mind.room] = mind.grid;
    if (mind.alive && !mind.suspicions.empty()) found.last_suspicion = tick.number;
    if (mind.size) found.player_size = *mind.size;
    if (found.rooms.empty() || found.rooms.rbegin()->second != mind.room)
      found.rooms[tick.number] = mind.room;
    for (const record::RoleBelief& belief : mind.cast) {
      if (tick.truth.empty()) found.roles[belief.who] = belief.role;
    }
    for (const record::Actor& actor : tick.truth) {
      if (!actor.role.empty()) found.roles[actor.who] = actor.role;
    }
    for (const record::Event& event : track.events_in({tick.number, tick.number})) {
      if (event.kind == game.round_event) ++round;
      if (event.kind == "role") found.roles[event.who] = event.text;
    }
    if (mind.position)
      extend(found.walks, before && chebyshev(*mind.position - *before) <= game.longest_step, round, mind);
    before = mind.position;
    return Result<void>();
  }));
  std::ranges::sort(found.think_us);
  return found;
}

}  // namespace crewpilot::review
