#include "base/files.h"
#include "cli/selfplay_commands.h"
#include "review/report/verdicts.h"

namespace crewpilot::cli {
namespace {

struct CompareOptions {
  BatchOptions batch;
  std::string a, b, against = "default", mode = "team", role = "both";
  int pairs = 1000;
  bool independent = false, full = false;
  selfplay::TestSettings test;
};

Result<std::vector<arena::Side>> roles_named(const arena::GameKind& kind, const std::string& name) {
  if (name == "both") return std::vector(arena::kTeams.begin(), arena::kTeams.end());
  if (const std::optional<arena::Side> side = kind.team_named(name)) return std::vector{*side};
  return bad_input("--role: there is no role \"{}\"; use {}, {} or both", printable(name), kind.roles[0],
                   kind.roles[1]);
}

Result<selfplay::ComparisonPlan> plan_for(const CompareOptions& options) {
  if (options.mode != "team" && options.mode != "seat")
    return bad_input("--mode: there is no mode \"{}\"; use team or seat", printable(options.mode));
  if (options.test.alpha <= 0 || options.test.alpha > 0.5)
    return bad_input("--alpha: it must be above 0 and at most 0.5; for 95% confidence give 0.05");

  const Result<selfplay::Setup> field = load_setup(options.batch);
  if (!field) return error_of(field);
  const std::shared_ptr<const selfplay::Venue> venue = field->venue();
  const auto roles = roles_named(venue->kind(), options.role);
  if (!roles) return error_of(roles);

  selfplay::ComparisonPlan plan{.field = *field,
                                .roles = *roles,
                                .one_seat = options.mode == "seat",
                                .independent = options.independent,
                                .first_seed = options.batch.first_seed(*venue),
                                .most_pairs = options.pairs,
                                .stops_early = !options.full,
                                .test = options.test};
  for (const auto& [place, source] : {std::pair{&plan.sides[0], options.a},
                                      {&plan.sides[1], options.b},
                                      {&plan.field.crew, options.against}}) {
    const auto contestant = selfplay::load_contestant(source, *venue);
    if (!contestant) return error_of(contestant);
    *place = *contestant;
  }
  selfplay::tell_apart({&plan.field.crew, &plan.sides.front(), &plan.sides.back()});
  plan.field.imposters = plan.field.crew;
  return plan;
}

Result<void> run(const CompareOptions& options) {
  const Result<selfplay::ComparisonPlan> plan = plan_for(options);
  if (!plan) return error_of(plan);
  selfplay::Comparison comparison(*plan);
  if (comparison.roles().empty())
    return bad_input("--role: this config deals nobody that role; change it, or compare the other role");
  if (const auto [a, b] = comparison.roles().front().setups; a == b)
    warn("A and B are the same, so they share every game; with --independent each plays its own");

  const Result<void> played = run_batch(comparison.batch(), options.batch, plan->stops_early);
  // The intervals hold wherever it stops, so what was seen before an interruption or a fault is an answer.
  const auto has_pairs = [](const selfplay::RoleComparison& role) { return role.test.pairs > 0; };
  if (!played && std::ranges::none_of(comparison.roles(), has_pairs)) return error_of(played);
  const Result<void> printed =
      print(options.batch.json ? review::comparison_json(comparison) : review::comparison_text(comparison));
  return played ? printed : played;
}

}  // namespace

Command compare_command() {
  const auto state = std::make_shared<CompareOptions>();
  CompareOptions& o = *state;
  return {
      .name = "compare",
      .summary = "Tests two policies on the same deals, and stops once the answer is clear",
      .example = R"(crewpilot compare default '{"guilt_needed": 60}' --config '{"killCooldownTicks": 300}')",
      .options = o.batch.with({
          takes_json({"A", &o.a, "A policy: a name, JSON, a JSON file, or a command with {url} in it", true}),
          takes_json({"B", &o.b, "The other policy", true}),
          takes_json({"--against", &o.against, "The policy in every other seat (default: default)"}),
          {"--mode", &o.mode, "team (default): A or B has every seat of a role; seat: it has one"},
          {"--role", &o.role, "crew or imposter; shades or nymphs in persephone; or both (default)"},
          {"--games,--pairs", &o.pairs, "The most pairs of games for each role (default 1000)", false, 1,
           1'000'000'000},
          {"--full", &o.full, "Play them all, for narrower intervals"},
          {"--alpha", &o.test.alpha, "The chance of any wrong verdict (default 0.05)", false, 0, 1},
          {"--margin", &o.test.margin,
           "Stop if the differences are shown to be below this many points (default 5)", false, 0, 100},
          {"--independent", &o.independent, "Give the bots in B's games other luck than in A's"},
      }),
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
