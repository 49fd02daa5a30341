// The JSON of report.h. It has a file to itself because the library is slow to compile.
#include <nlohmann/json.hpp>

#include "base/json_line.h"
#include "review/report/finding_words.h"
#include "review/report/report.h"
#include "review/report/watch_list.h"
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

Json finding_json(const GameDefinition& game, const selfplay::Finding& f) {
  const FindingWords words = words_of(game, f);
  const auto games_json = [](const selfplay::WinCount& count) {
    return Json{{"games", count.games}, {"wins", count.wins}};
  };
  return {{"weakness", words_for(f.weakness).key},
          {"player", f.player},
          {"role", game.role(f.role)},
          {"text", words.headline},
          {"games", f.profile->games},
          {"losses", f.tally->losses},
          {"cost", estimate_json(f.cost)},
          {"stands_out", f.stands_out},
          {"few_games", f.has_few_games()},
          {"with", games_json(f.tally->shown)},
          {"without", games_json(f.without())}};
}

// Those with no key go under "unknown".
Json counts_json(const selfplay::Counts& counts) {
  Json json = Json::object();
  for (const auto& [key, count] : counts) json[key.empty() ? "unknown" : key] = count;
  return json;
}

Json votes_json(const selfplay::Profile& p) {
  const auto tally_json = [](const selfplay::VoteTally& tally) {
    return Json{{"cast", tally.cast}, {"right", tally.right}};
  };
  Json json = tally_json(p.votes);
  json.update({{"skipped", p.skips},
               {"missed", p.missed_votes},
               {"ejecting", tally_json(p.ejections)},
               {"by_evidence", Json::object()},
               {"calibration", Json::array()},
               {"brier_score", p.brier_score() ? Json(*p.brier_score()) : Json()}});
  for (const auto& [kind, tally] : p.votes_on)
    json["by_evidence"][kind.empty() ? "unknown" : kind] = tally_json(tally);
  for (const selfplay::ChanceBin& bin : p.chances) {
    if (bin.votes == 0) continue;
    json["calibration"].push_back(
        {{"votes", bin.votes},
         {"stated", static_cast<double>(bin.stated) / static_cast<double>(100 * bin.votes)},
         {"right", bin.right}});
  }
  return json;
}

Json profile_json(const GameDefinition& game, const selfplay::Profiles::Key& who,
                  const selfplay::Profile& p) {
  Json json = {{"player", who.second},
               {"role", game.role(who.first)},
               {"games", p.games},
               {"seats", p.seats},
               {"won", counts_json(p.endings[0])},
               {"lost", counts_json(p.endings[1])},
               {"drawn", counts_json(p.endings[2])},
               {"time", counts_json(p.time)}};
  if (!game.results.has_votes) return json;
  json["losses_blamed_on"] = Json::object();
  for (const auto& [weakness, tally] : p.weaknesses) {
    if (tally.losses > 0) json["losses_blamed_on"][words_for(weakness).key] = tally.losses;
  }
  json["ejected_on"] = counts_json(p.ejected_on);
  json["reports"] = p.reports;
  json["button_calls"] = p.button_calls;
  json["votes"] = votes_json(p);
  json[who.first == kTeams[0] ? "deaths" : "kills"] = {{"count", p.kills.count},
                                                       {"seen", p.kills.seen},
                                                       {"rooms", counts_json(p.kills.rooms)},
                                                       {"witnesses", counts_json(p.kills.witnesses)},
                                                       {"by_half_minute", p.kills.periods}};
  return json;
}

Json watched_json(const selfplay::Summary& summary, const WatchedGame& game) {
  return {{"setup", summary.setup.id},
          {"seed", game.at->seed},
          {"seat", game.at->seat},
          {"frame", game.at->frame},
          {"weakness", words_for(game.weakness).key},
          {"title", game.title},
          {"moment", game.moment},
          {"commands", game.commands},
          {"note", game.note.empty() ? Json() : Json(game.note)}};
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
  json["games_with_accounts"] = s.profiles.games;
  json["findings"] = Json::array();
  json["profiles"] = Json::array();
  for (const selfplay::Finding& finding : findings_in(s.profiles))
    json["findings"].push_back(finding_json(*s.game, finding));
  for (const auto& [who, profile] : s.profiles.by_player)
    json["profiles"].push_back(profile_json(*s.game, who, profile));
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
  text += R"(],"watch":[)";
  for (const selfplay::Summary& summary : report.setups) {
    for (const WatchedGame& game : games_to_watch(report, summary))
      text.append(text.ends_with('[') ? "" : ",").append(json_line(watched_json(summary, game)));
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
