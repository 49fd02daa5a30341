// The tables of a log. docs/logs.md describes them.
#pragma once

#include "record/tick.h"

namespace crewpilot::record {

inline constexpr int kApplicationId = 0x43524557;  // "CREW".
// Raise it only for a change that an older release would misread. New keys, columns and tables need none.
// A log has the lowest version that can hold it.
inline constexpr int kFirstLogVersion = 1;
inline constexpr int kStreamLogVersion = 2;  // Its chunks have openings.
inline constexpr int kLogVersion = kStreamLogVersion;
inline constexpr std::string_view kLogExtension = ".sqlite";

// The result is written last. It is not in `meta`, so that a log that loses its end keeps its settings.
inline constexpr const char* kSchema = R"(
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE maps (frame INTEGER PRIMARY KEY, source BLOB);
CREATE TABLE chunks (first INTEGER PRIMARY KEY, count INTEGER, pixels BLOB, ticks BLOB);
CREATE TABLE events (frame INTEGER, kind TEXT, who TEXT, whom TEXT, x INTEGER, y INTEGER, text TEXT,
                     truth INTEGER);
CREATE TABLE decisions (frame INTEGER PRIMARY KEY, stage TEXT, reason TEXT, scores TEXT,
                        x INTEGER, y INTEGER, goal_x INTEGER, goal_y INTEGER);
CREATE TABLE result (line TEXT);
)";

// Calls visit(key, member) for each row of `meta`.
template <class AnyInfo, class Visit>
void for_each_key(AnyInfo& info, Visit&& visit) {
  visit("game", info.game);
  visit("build", info.build);
  visit("name", info.name);
  visit("seed", info.seed);
  visit("policy", info.policy);
  visit("settings", info.settings);
  visit("server", info.server);
  visit("match", info.match);
  visit("started_ms", info.started_ms);
  visit("lead_in", info.lead_in);
  visit("slot", info.slot);
}

}  // namespace crewpilot::record
