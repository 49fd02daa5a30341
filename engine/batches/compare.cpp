#include "engine/batches/compare.h"

namespace crewpilot::engine {
namespace {

Result<selfplay::ComparisonPlan> plan_for(const Context& context, const CompareOptions& options) {
  if (options.mode != "team" && options.mode != "seat")
    return bad_input("--mode: there is no mode \"{}\"; use team or seat", printable(options.mode));
  if (options.test.alpha <= 0 || options.test.alpha > 0.5)
    return bad_input("--alpha: it must be above 0 and at most 0.5; for 95% confidence give 0.05");

  const Result<selfplay::Setup> field = load_setup(context, options.batch);
  if (!field) return error_of(field);
  const auto roles = roles_named(field->game(), options.role);
  if (!roles) return error_of(roles);

  selfplay::ComparisonPlan plan{.field = *field,
                                .roles = *roles,
                                .one_seat = options.mode == "seat",
                                .independent = options.independent,
                                .first_seed = field->scenario.seed,
                                .most_pairs = options.pairs,
                                .stops_early = !options.full,
                                .test = options.test};
  for (const auto& [place, source] : {std::pair{&plan.sides[0], options.a},
                                      {&plan.sides[1], options.b},
                                      {&plan.field.teams.front(), options.against}}) {
    const auto contestant = field->load_contestant(source);
    if (!contestant) return error_of(contestant);
    *place = *contestant;
  }
  selfplay::tell_apart({&plan.field.teams.front(), &plan.sides.front(), &plan.sides.back()});
  plan.field.teams[1] = plan.field.teams[0];
  return plan;
}

}  // namespace

Result<void> compare(const Context& context, const CompareOptions& options,
                     const std::function<Result<void>(const selfplay::Comparison&)>& on_result) {
  const Result<selfplay::ComparisonPlan> plan = plan_for(context, options);
  if (!plan) return error_of(plan);
  selfplay::Comparison comparison(*plan);
  if (comparison.roles().empty())
    return bad_input("--role: this config deals nobody that role; change it, or compare the other role");
  if (const auto [a, b] = comparison.roles().front().setups; a == b)
    context.warn("A and B are the same, so they share every game; with --independent each plays its own");

  const Result<void> played = run_batch(context, comparison.batch(), options.batch);
  const auto has_pairs = [](const selfplay::RoleComparison& role) { return role.test.pairs > 0; };
  if (!played && std::ranges::none_of(comparison.roles(), has_pairs)) return error_of(played);
  const Result<void> told = on_result(comparison);
  return played ? told : played;
}

}  // namespace crewpilot::engine
