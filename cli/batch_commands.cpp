#include "cli/options.h"
#include "engine/batches/compare.h"
#include "engine/batches/fit.h"
#include "engine/batches/league.h"
#include "engine/batches/results.h"
#include "engine/batches/selfplay.h"
#include "engine/policy.h"
#include "review/report/report.h"

namespace crewpilot::cli {
namespace {

template <class Options>
struct WithJson : Options {
  bool json = false;
};

template <class Options>
struct WithDryRun : WithJson<Options> {
  bool dry_run = false;
};

void add_batch_options(const Commands& commands, CLI::App& c, engine::BatchOptions& o, bool& json) {
  add_scenario_options(commands, c, o.scenario);
  c.add_option("--seed", o.seed, "The first game's seed; each next has one more (default: the config's)")
      ->transform(whole());
  c.add_option("--bot-seed", o.bot_seed,
               "Other luck for the bots and their links, with the same deals (default 0)")
      ->transform(whole());
  ignored_if_empty(
      c.add_option("--bot-map", o.bot_map, "Give the bots another map than the arena's, or `none`"));
  c.add_option("--latency", o.link.latency, "Ticks of input delay (default 0)")->transform(whole(0, 1000));
  c.add_option("--jitter", o.link.jitter, "Up to this many more ticks, at random for each answer (default 0)")
      ->transform(whole(0, 1000));
  c.add_option("--drop", o.link.drop, "The share of frames that never reach a bot, such as 0.05 (default 0)")
      ->check(between(0, 1));
  c.add_option_function<int>(
       "--patience", [&o](int seconds) { o.pace.patience = std::chrono::seconds(seconds); },
       "Seconds that another program may take to connect, or over one frame (default 120)")
      ->transform(whole(1, 86'400));
  c.add_flag("--real-time", o.pace.real_time,
             "Give other programs a live server's time for each frame, to ask a model in the background");
  c.add_option("--jobs", o.jobs, "Games at once (default: one a core)")->transform(whole(1, 1024));
  c.add_flag("--json", json, "Print JSON instead of a table");
}

void add_series_options(const Commands& commands, CLI::App& c, engine::SeriesOptions& o, bool& json,
                        bool& dry_run) {
  c.add_option("--games", o.games, fmt::format("How many games (default {})", o.games))
      ->transform(whole(1, 1'000'000'000));
  not_empty(c.add_option("--shard", o.shard, "I/N plays only part I of N, from 1; `merge` joins the parts"));
  not_empty(c.add_option("--record", o.record, "Keep a log of each bot's every game in this folder"));
  not_empty(c.add_option("--learn", o.learn,
                         "Have the bots learn the ship from game to game, and keep that in this pack"));
  c.add_flag("--dry-run", dry_run, "Check the call, and print the setup's id and the number of games");
  add_batch_options(commands, c, o.batch, json);
}

Result<void> print_plan(const engine::SeriesPlan& plan) {
  return print(fmt::format(R"({{"setup":"{}","games":{}}})", plan.setup_id, plan.games));
}

std::string role_choices(const Commands& commands) {
  std::string roles;
  for (const GameDefinition* game : commands.context.games)
    roles += fmt::format("{} or {} in {}; ", game->roles[0], game->roles[1], game->name);
  return roles + "or both (default)";
}

void add_html_option(CLI::App& c, std::string& html) {
  ignored_if_empty(
      c.add_option("--html", html, "Also write a self-contained page to this file; - prints only the page"));
}

Result<void> check_one_output(const std::string& html, bool json) {
  if (html == "-" && json) return bad_input("--json and --html - both take the output; drop one");
  return {};
}

void add_selfplay(Commands& commands) {
  const auto o = std::make_shared<WithDryRun<engine::SelfplayOptions>>();
  const auto run = [o, &commands] {
    if (o->dry_run) return engine::plan_selfplay(commands.context, *o).and_then(print_plan);
    return engine::run_selfplay(commands.context, *o, [&](const review::Report& report) {
      return print(o->json ? report_json(report) : summary_text(report));
    });
  };
  CLI::App& c = commands.add(
      "selfplay", "Plays whole games with no server, as fast as the CPU goes",
      R"(crewpilot selfplay --games 100 --config '{"killCooldownTicks": 300}' --results games.jsonl)", run);
  json_text(not_empty(
      c.add_option("--policy", o->policy,
                   "Both teams' policy: a name, JSON, a .json or .py file, or a command with {url} in it")));
  for (const GameDefinition* game : commands.context.games) {
    for (const std::string team : game->teams) {
      if (o->teams.contains(team)) continue;
      json_text(not_empty(c.add_option("--" + team, o->teams[team],
                                       fmt::format("The policy of that team alone, in {}", game->name))));
    }
  }
  c.add_option("--seat", o->seats,
               "N=POLICY puts that in seat N, from 0, whatever its role; it may be repeated")
      ->allow_extra_args(false);
  add_series_options(commands, c, *o, o->json, o->dry_run);
}

void add_league(Commands& commands) {
  const auto o = std::make_shared<WithDryRun<engine::LeagueOptions>>();
  const auto run = [o, &commands]() -> Result<void> {
    if (Result<void> one = check_one_output(o->html, o->json); !one) return one;
    if (o->dry_run) return engine::plan_league(commands.context, *o).and_then(print_plan);
    return engine::run_league(
        commands.context, *o, [&](const review::Report& report, const std::string& page) {
          if (o->html == "-") return print(page);
          return print(o->json ? review::league_json(report.setups.front()) : summary_text(report));
        });
  };
  CLI::App& c = commands.add(
      "league", "Ranks named policies, from games in which each has one seat",
      "crewpilot league ours=default old=baseline lazy=idle --games 300 --html league.html", run);
  json_text(c.add_option(
                "ENTRANT", o->entrants,
                "NAME=POLICY, for two or more. A policy is a name, JSON, a .json or .py file, or a command "
                "with {url} in it"),
            true)
      ->required();
  json_text(not_empty(
      c.add_option("--filler", o->filler, "The policy in the seats that are left (default: default)")));
  not_empty(c.add_option("--role", o->role, "The entrants' role: " + role_choices(commands)));
  add_html_option(c, o->html);
  add_series_options(commands, c, *o, o->json, o->dry_run);
}

void add_compare(Commands& commands) {
  const auto o = std::make_shared<WithJson<engine::CompareOptions>>();
  const auto run = [o, &commands] {
    return engine::compare(commands.context, *o, [&](const selfplay::Comparison& result) {
      return print(o->json ? review::comparison_json(result) : review::comparison_text(result));
    });
  };
  CLI::App& c = commands.add(
      "compare", "Tests two policies on the same deals, and stops once the answer is clear",
      R"(crewpilot compare default '{"guilt_needed": 80}' --config '{"killCooldownTicks": 300}')", run);
  json_text(not_empty(c.add_option(
                "A", o->a, "A policy: a name, JSON, a .json or .py file, or a command with {url} in it")))
      ->required();
  json_text(not_empty(c.add_option("B", o->b, "The other policy")))->required();
  json_text(
      not_empty(c.add_option("--against", o->against, "The policy in every other seat (default: default)")));
  not_empty(
      c.add_option("--mode", o->mode, "team (default): A or B has every seat of a role; seat: it has one"));
  not_empty(c.add_option("--role", o->role, role_choices(commands)));
  c.add_option("--games,--pairs", o->pairs, "The most pairs of games for each role (default 1000)")
      ->transform(whole(1, 1'000'000'000));
  c.add_flag("--full", o->full, "Play them all, for narrower intervals");
  c.add_option("--alpha", o->test.alpha, "The chance of any wrong verdict (default 0.05)")
      ->check(between(0, 1));
  c.add_option("--margin", o->test.margin,
               "Stop if the differences are shown to be below this many points (default 5)")
      ->check(between(0, 100));
  c.add_flag("--independent", o->independent, "Give the bots in B's games other luck than in A's");
  add_batch_options(commands, c, o->batch, o->json);
}

void add_fit(Commands& commands) {
  const auto o = std::make_shared<WithJson<engine::FitOptions>>();
  CLI::App& c =
      commands.add("fit", "Fits a policy's weights of evidence to games, and prints the new policy file",
                   "crewpilot fit --games 2000 > fitted.json",
                   [o, &commands] { return engine::fit(commands.context, *o).and_then(print); });
  json_text(not_empty(c.add_option("POLICY", o->policy, "The policy to start from (default: default)")));
  json_text(
      c.add_option("--against", o->against,
                   "The policy in the other seats (default: sparring); repeat it for several kinds of table"),
      true)
      ->allow_extra_args(false);
  c.add_option("--games", o->games, fmt::format("How many games (default {})", o->games))
      ->transform(whole(1, engine::FitOptions::kMostGames));
  add_batch_options(commands, c, o->batch, o->json);
  for (const char* unused : {"--json", "--results"}) c.remove_option(c.get_option(unused));
}

void add_report(Commands& commands) {
  const auto o = std::make_shared<WithJson<engine::ReportOptions>>();
  const auto run = [o, &commands]() -> Result<void> {
    if (Result<void> one = check_one_output(o->html, o->json); !one) return one;
    return engine::report(commands.context, *o).and_then([&](const engine::ReportResult& result) {
      if (o->html == "-") return print(result.page);
      return print(o->json ? report_json(result.report) : report_text(result.report));
    });
  };
  CLI::App& c =
      commands.add("report", "Explains why games were won and lost: as text, JSON, a page or a database",
                   "crewpilot report games.jsonl --html games.html", run);
  c.add_option("FILE", o->files,
               "Files that --results or --record has written, a league's replays or results.json, or folders")
      ->required();
  commands.add_game(c, o->game, "Take only the lines of this game (default: all)");
  c.add_flag("--json", o->json, "Print JSON instead of a table");
  add_html_option(c, o->html);
  not_empty(c.add_option("--database", o->database,
                         "Also write the games, seats, events, votes and decisions to this SQLite file"));
  ignored_if_empty(
      c.add_option("--map", o->map,
                   "The map of any replays, and to draw under the page's heat (default: from the cache)"));
}

void add_merge(Commands& commands) {
  const auto o = std::make_shared<engine::MergeOptions>();
  const auto run = [o, &commands] {
    return engine::merge(commands.context, *o).and_then([&](const selfplay::Merged& merged) {
      return print(fmt::format("{}: {} games, {} of them new; {} repeats left out", o->output,
                               merged.kept + merged.added, merged.added, merged.repeats));
    });
  };
  CLI::App& c = commands.add(
      "merge", "Joins results files, such as shards, into the file that one run would have written",
      "crewpilot merge shard-*.jsonl -o games.jsonl", run);
  c.add_option("FILE", o->files, "Files that --results has written")->required();
  not_empty(
      c.add_option("-o,--output", o->output, "The file to add their games to; those that it has are kept"))
      ->required();
  commands.add_game(c, o->game, "Add only the lines of this game (default: all)");
}

void add_policy(Commands& commands) {
  const auto o = std::make_shared<engine::PolicyOptions>();
  CLI::App& c = commands.add(
      "policy", "Checks a policy, and prints it as JSON with every setting", "crewpilot policy > mine.json",
      [o, &commands] { return engine::describe_policy(commands.context, *o).and_then(print); });
  json_text(not_empty(
      c.add_option("POLICY", o->policy, "A name, inline JSON, or a .json or .py file (default: default)")));
  commands.add_game(c, o->game, "The game that it is for (default: the first of those)");
}

}  // namespace

void add_batch_commands(Commands& commands) {
  for (const auto add : {add_selfplay, add_league, add_compare, add_fit, add_report, add_merge, add_policy})
    add(commands);
}

}  // namespace crewpilot::cli
