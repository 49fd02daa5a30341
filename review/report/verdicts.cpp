// What a comparison found, as text.
#include "review/report/report.h"

#include "review/report/tables.h"

namespace crewpilot::review {

std::string comparison_text(const selfplay::Comparison& comparison) {
  const selfplay::ComparisonPlan& plan = comparison.plan();
  Rows head = {{"A", plan.sides[0].label},
               {"B", plan.sides[1].label},
               {plan.one_seat ? "one seat among" : "a team against", plan.field.teams[0].label},
               {"error rate", fmt::format("{:g}%, for all of the verdicts together", 100 * plan.test.alpha)}};
  const std::array<std::string, 4> verdicts = {"undecided", "A is better", "B is better",
                                               fmt::format("within {:g} points", plan.test.margin)};
  Rows table = {{"role", "pairs", "measure", "A", "B", "A - B", "verdict"}};
  Rows faults;
  const GameDefinition& game = plan.field.game();
  for (const selfplay::RoleComparison& role : comparison.roles()) {
    const std::string name(game.role(role.role));
    const auto add = [&](const char* title, const selfplay::Measure& m, Unit unit) {
      table.push_back({name, std::to_string(role.test.pairs), title, with_interval(m.a.estimate(), unit),
                       with_interval(m.b.estimate(), unit),
                       with_interval(m.difference.estimate(), unit, true),
                       verdicts[static_cast<int>(m.verdict())]});
    };
    add("win rate", role.test.win_rate, Unit::kRate);
    if (game.results.has_points) add("score", role.test.score, Unit::kPoints);
    if (role.crashed_pairs + role.late_frames[0] + role.late_frames[1] == 0) continue;
    faults.push_back(
        {name,
         fmt::format("{} more pairs are left out for a crash; crashes: A {}, B {}; late frames: A {}, B {}",
                     role.crashed_pairs, role.crashes[0], role.crashes[1], role.late_frames[0],
                     role.late_frames[1])});
  }
  return aligned({head, table, faults});
}

}  // namespace crewpilot::review
