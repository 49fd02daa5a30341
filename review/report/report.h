// Results files and comparisons summed up: as text, as JSON and as a page.
#pragma once

#include "maps/map.h"
#include "selfplay/comparison.h"
#include "selfplay/results/summary.h"

namespace crewpilot::review {

inline constexpr std::string_view kReportTitle = "crewpilot results";  // An earlier page is known by it.

inline constexpr int kReportVersion = 1;

struct Report {
  std::vector<selfplay::Summary> setups;  // In the order in which they first appear.
  std::int64_t repeats = 0;               // Lines left out because their game had been seen.
};

// `only` and `lines` are as for DistinctGames.
Result<Report> read_report(const GameList& games, const std::vector<std::string>& paths, const Notify& warn,
                           const GameDefinition* only = nullptr, const std::vector<std::string>& lines = {});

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
