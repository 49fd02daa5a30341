#include "review/report/tables.h"

#include <fmt/args.h>

#include "base/files.h"

namespace crewpilot::review {
namespace {

using selfplay::Standing;

constexpr std::size_t kLongestCell = 1000;

bool has_faults(const selfplay::Summary& summary) {
  return summary.total(&Standing::crashes) + summary.total(&Standing::late_frames) > 0;
}

}  // namespace

Rows overview_rows(const selfplay::Summary& s) {
  Rows rows;
  if (s.games + s.crashed_games == 0) return {{"games", "0"}};
  if (s.setup.id.empty() && !s.game->is_default) rows.push_back({"game", std::string(s.game->name)});
  rows.push_back({"setup", s.setup.id.empty() ? "not recorded, as in lines from `serve`" : s.setup.id});
  for (const auto& [name, value] : s.setup.facts)
    rows.push_back({"  " + name,
                    name == "config" && value == "{}" ? std::string(s.game->results.default_config) : value});
  const std::optional<double> ticks = s.ticks.estimate().mean;
  rows.push_back({"games", ticks ? fmt::format("{}, of {:.0f} ticks on average", s.games, *ticks)
                                 : std::to_string(s.games)});
  rows.push_back({"outcomes", fmt::format("{} {}, {} {}, draws {}", s.game->teams[0], s.outcomes[0],
                                          s.game->teams[1], s.outcomes[1], s.count(kDraw))});
  if (s.events.size() < s.game->results.events.size()) return rows;
  fmt::dynamic_format_arg_store<fmt::format_context> counts;
  for (const char* key : s.game->results.events) counts.push_back(fmt::arg(key, s.events.at(key)));
  counts.push_back(fmt::arg("votes_timed_out", s.votes_timed_out));
  for (const auto& [name, text] : s.game->results.event_rows)
    rows.push_back({name, fmt::vformat(text, counts)});
  if (has_faults(s)) {
    rows.push_back(
        {"faults",
         fmt::format("{} crashes, {} late frames; {} more games are left out for a crash",
                     s.total(&Standing::crashes), s.total(&Standing::late_frames), s.crashed_games)});
  }
  return rows;
}

Rows standing_rows(const selfplay::Summary& summary) {
  Rows rows = {
      {"role", "games", "win rate (95%)", "score (95%)", "stalls", "crashes", "late frames", "policy"}};
  for (const auto& [who, s] : summary.standings) {
    rows.push_back({summary.game->role(who.first), std::to_string(s.games),
                    with_interval(s.win_rate(), Unit::kRate),
                    with_interval(s.score.estimate(), Unit::kPoints),
                    who.second.empty() ? "-" : std::to_string(s.stalls), std::to_string(s.crashes),
                    std::to_string(s.late_frames), who.second.empty() ? "-" : who.second});
  }
  if (!summary.game->results.has_points) {
    for (std::vector<std::string>& row : rows) row.erase(row.begin() + 3);
  }
  if (!has_faults(summary)) {
    for (std::vector<std::string>& row : rows) row.erase(row.end() - 3, row.end() - 1);
  }
  return rows;
}

std::string aligned(const std::vector<Rows>& tables) {
  std::string text;
  for (const Rows& rows : tables) {
    std::map<std::size_t, std::size_t> widths;
    for (const auto& row : rows) {
      for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    for (const auto& row : rows) {
      for (std::size_t i = 0; i + 1 < row.size(); ++i)
        text += fmt::format("{:{}}  ", printable(row[i], kLongestCell), widths[i]);
      text += printable(row.back(), kLongestCell) + '\n';
    }
    text += '\n';
  }
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

std::string with_interval(const selfplay::Estimate& estimate, Unit unit, bool is_signed) {
  if (!estimate.mean) return "-";
  const auto number = [&](double value) {
    return fmt::format(fmt::runtime(is_signed ? "{:+.{}f}" : "{:.{}f}"),
                       unit == Unit::kRate ? 100 * value : value, unit == Unit::kLogOdds ? 2 : 1);
  };
  std::string text = number(*estimate.mean) + (unit == Unit::kRate ? "%" : "");
  if (estimate.interval)
    text += fmt::format(" ({} to {})", number(estimate.interval->low), number(estimate.interval->high));
  return text;
}

}  // namespace crewpilot::review
