// The JSON of report.h. It has a file to itself because the library is slow to compile.
#include <nlohmann/json.hpp>

#include "base/json_line.h"
#include "review/report/report.h"
#include "selfplay/league/ranking.h"

namespace crewpilot::review {
namespace {

using Json = nlohmann::ordered_json;

Json estimate_json(const selfplay::Estimate& e) {
  return {{"mean", e.mean ? Json(*e.mean) : Json()},
          {"low", e.interval ? Json(e.interval->low) : Json()},
          {"high", e.interval ? Json(e.interval->high) : Json()}};
}

Json performance_json(const selfplay::Performance& p) {
  return {{"games", p.games},
          {"wins", p.wins},
          {"win_rate", estimate_json(p.win_rate())},
          {"score", estimate_json(p.score.estimate())}};
}

Json ranking_json(const selfplay::Summary& s) {
  const selfplay::Ranking ranking = rank_entrants(s.league);
  const std::vector<selfplay::EntrantTally>& all = s.league.entrants();
  Json entrants = Json::array();
  for (const selfplay::RankedEntrant& ranked : ranking.entrants) {
    const selfplay::EntrantTally& e = all[ranked.index];
    Json json = {{"name", e.name}};
    json.update(performance_json(e.overall));
    for (const Side role : kTeams) json[s.game->role(role)] = performance_json(e.roles[role.index]);
    json["over_par"] = ranked.over_par ? Json(*ranked.over_par) : Json();
    json["effect"] = estimate_json(ranked.effect);
    json["better_than"] = Json::array();
    for (const int other : ranked.better_than) json["better_than"].push_back(all[other].name);
    json["policy"] = e.policy.empty() ? Json() : Json(e.policy);
    json["stalls"] = e.stalls;
    json["crashes"] = e.crashes;
    json["late_frames"] = e.late_frames;
    if (s.game->results.has_votes) json["missed_votes"] = e.missed_votes;
    entrants.push_back(std::move(json));
  }
  return {{"entrants", std::move(entrants)},
          {"tested", ranking.always_together ? "score" : "effect"},
          {"error_rate", selfplay::kLeagueErrorRate}};
}

Json summary_json(const selfplay::Summary& s) {
  Json json = {{"setup", Json::parse(s.setup.json)}, {"games", s.games}, {"crashed_games", s.crashed_games}};
  for (const Side outcome : kOutcomes) json["outcomes"][s.game->outcome(outcome)] = s.count(outcome);
  json["ticks"] = estimate_json(s.ticks.estimate());
  for (const auto& [key, count] : s.events) json["events"][std::string(key)] = count;
  if (s.game->results.has_votes) json["events"]["votes_timed_out"] = s.votes_timed_out;
  if (!s.game->is_default) json["game"] = s.game->name;
  json["standings"] = Json::array();
  for (const auto& [who, standing] : s.standings) {
    json["standings"].push_back({{"role", s.game->role(who.first)},
                                 {"policy", who.second.empty() ? Json() : Json(who.second)},
                                 {"games", standing.games},
                                 {"wins", standing.wins},
                                 {"win_rate", estimate_json(standing.win_rate())},
                                 {"score", estimate_json(standing.score.estimate())},
                                 {"stalls", standing.stalls},
                                 {"crashes", standing.crashes},
                                 {"late_frames", standing.late_frames}});
  }
  return json;
}

Json measure_json(const selfplay::Measure& measure) {
  return {{"a", estimate_json(measure.a.estimate())},
          {"b", estimate_json(measure.b.estimate())},
          {"difference", estimate_json(measure.difference.estimate())},
          {"verdict", name_of(measure.verdict())}};
}

}  // namespace

std::string report_json(const Report& report) {
  // One setup at a time, since a JSON value takes many times the memory of its text.
  std::string text = fmt::format(R"({{"version":{},"repeats":{},"setups":[)", kReportVersion, report.repeats);
  for (const selfplay::Summary& summary : report.setups) {
    text.append(text.ends_with('[') ? "" : ",")
        .append(summary.is_league() ? league_json(summary) : json_line(summary_json(summary)));
  }
  return text += "]}";
}

std::string league_json(const selfplay::Summary& summary) {
  Json json = ranking_json(summary);
  json.update(summary_json(summary));
  json["version"] = kReportVersion;
  return json_line(json);
}

std::string comparison_json(const selfplay::Comparison& comparison) {
  const selfplay::ComparisonPlan& plan = comparison.plan();
  Json json = {{"version", kReportVersion},
               {"a", plan.sides[0].label},
               {"b", plan.sides[1].label},
               {"against", plan.field.teams[0].label},
               {"mode", plan.one_seat ? "seat" : "team"},
               {"seed", plan.first_seed},
               {"alpha", plan.test.alpha},
               {"margin", plan.test.margin}};
  const GameDefinition& game = plan.field.game();
  if (!game.is_default) json["game"] = game.name;
  for (const selfplay::RoleComparison& role : comparison.roles()) {
    json["roles"][game.role(role.role)] = {
        {"pairs", role.test.pairs},
        {"settled", role.test.settled()},
        {"win_rate", measure_json(role.test.win_rate)},
        {"score", measure_json(role.test.score)},
        {"crashed_pairs", role.crashed_pairs},
        {"crashes", {{"a", role.crashes[0]}, {"b", role.crashes[1]}}},
        {"late_frames", {{"a", role.late_frames[0]}, {"b", role.late_frames[1]}}}};
  }
  return json_line(json);
}

}  // namespace crewpilot::review
