// Results files and comparisons summed up: as text, as JSON and as a page.
#pragma once

#include "maps/map.h"
#include "selfplay/comparison.h"
#include "selfplay/results/results_reader.h"
#include "selfplay/results/summary.h"

namespace crewpilot::review {

inline constexpr std::string_view kReportTitle = "crewpilot results";  // An earlier page is known by it.

inline constexpr int kReportVersion = 1;

// Where a game can be watched without playing it again.
struct GameFiles {
  std::string replay;
  std::map<int, std::string> logs;  // By seat.
};

struct Report {
  std::vector<selfplay::Summary> setups;   // In the order in which they first appear.
  std::int64_t repeats = 0;                // Lines left out because their game had been seen.
  std::map<std::string, GameFiles> files;  // By GameRecord::key().
  std::string replay_map;                  // As --map was given.
  // What --map takes for each `map_id` that is known. It is empty for a game's own ship.
  std::map<std::string, std::string> map_paths;
  std::map<std::string, SharedMap> logged_maps;  // By `map_id`. They are not baked.
};

// `only` and `lines` are as for DistinctGames. `on_game`, if set, is told of each game that is counted.
Result<Report> read_report(const GameList& games, const std::vector<std::string>& paths, const Notify& warn,
                           const GameDefinition* only = nullptr, const std::vector<std::string>& lines = {},
                           const selfplay::OnStoredGame& on_game = nullptr);

// The findings and the tables.
std::string summary_text(const Report& report);
// The same, and then the games to watch and how each player played.
std::string report_text(const Report& report);
std::string report_json(const Report& report);
// The entry that report_json() has for a league, on its own.
std::string league_json(const selfplay::Summary& summary);
// Heat is drawn over whichever of `maps` a setup was played on, and over nothing if none is.
std::string report_page(const Report& report, const std::vector<SharedMap>& maps);

// By the `map_id` of a setup.
std::map<std::string, SharedMap> maps_by_id(const std::vector<SharedMap>& maps);

std::string comparison_text(const selfplay::Comparison& comparison);
std::string comparison_json(const selfplay::Comparison& comparison);

}  // namespace crewpilot::review
