#include "bot/among_them/crew.h"

#include "bot/among_them/patrol.h"
#include "bot/among_them/suspicion.h"
#include "bot/among_them/task_chooser.h"

namespace crewpilot::among_them {
namespace {

constexpr int kBeside =
    6;  // It walks right up to a body, in case the server's range is shorter than we think.

class CrewPolicy final : public Policy {
 public:
  Intent decide(const Situation& now) override {
    patrol_.look(now);
    if (now.beliefs.alive && !now.seen.play.progress) {
      if (std::optional<Intent> intent = report(now)) return *std::move(intent);
      if (std::optional<Intent> intent = call_meeting(now)) return *std::move(intent);
    }
    if (std::optional<Intent> intent = tasks_.choose(now)) return *std::move(intent);
    return patrol_.next(now, "no task is known to be left");
  }

  Ballot vote(const Situation& now) override {
    Ballot ballot = ballot_from(now, guilt(now.beliefs), "the evidence is strongest against them");
    ballot.say = testimony(now.beliefs, now.map.source);
    if (find_proof(now.beliefs) != nullptr) proof_was_heard_ = true;
    return ballot;
  }

 private:
  // A body that it failed to report is left, or the tasks would never be done.
  std::optional<Intent> report(const Situation& now) {
    const WorldPos here = now.upcoming();
    const Figure* nearest = nullptr;
    for (const Figure& body : now.beliefs.bodies) {
      if (now.navigator.is_banned(goal_id(Target::kBody, body.color))) given_up_[body.color] = true;
      if (given_up_[body.color]) continue;
      if (nearest == nullptr || chebyshev(body.position - here) < chebyshev(nearest->position - here))
        nearest = &body;
    }
    if (nearest == nullptr) return std::nullopt;
    const bool is_close = in_range(here, nearest->position, now.settings.assumed.report_range);
    return Intent{Goal{goal_id(Target::kBody, nearest->color), Region::disc(nearest->position, kBeside)},
                  is_close ? Intent::Act::kUse : Intent::Act::kNone,
                  {"report", "it has seen a body"}};
  }

  // One try a game: the server may allow no more, or none.
  std::optional<Intent> call_meeting(const Situation& now) {
    constexpr int kId = goal_id(Target::kButton, 0);
    button_failed_ = button_failed_ || now.navigator.is_banned(kId);
    if (button_failed_ || proof_was_heard_ || find_proof(now.beliefs) == nullptr) return std::nullopt;
    const Rect button = now.map.source.button;
    return Intent{Goal{kId, {button}},
                  button.contains(now.upcoming()) ? Intent::Act::kUse : Intent::Act::kNone,
                  {"button", "it has proof against someone"}};
  }

  TaskChooser tasks_;
  Patrol patrol_;
  std::array<bool, kColorCount> given_up_{};
  bool proof_was_heard_ = false;
  bool button_failed_ = false;
};

}  // namespace

std::unique_ptr<Policy> make_crew_policy() { return std::make_unique<CrewPolicy>(); }

}  // namespace crewpilot::among_them
