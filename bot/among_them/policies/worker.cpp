// An example to copy: as crew it only does its tasks. docs/writing-a-policy.md walks through it.
#include "bot/among_them/imposter.h"
#include "bot/among_them/task_chooser.h"

namespace crewpilot::among_them {
namespace {

class Worker final : public Policy {
 public:
  Intent decide(const Situation& now) override {
    return tasks_.choose(now).value_or(Intent{.why = {"rest", "its tasks are done"}});
  }

  Ballot vote(const Situation& now) override {
    const std::vector<Seat>& seats = now.seen.vote.seats;
    for (int seat = 0; seat < std::ssize(seats); ++seat) {
      if (seats[seat].alive && now.beliefs.guilt[seats[seat].color] > 0.9) {
        return {.seat = seat, .final = true, .why = {"vote", "it is nearly sure"}};
      }
    }
    return {.final = true, .say = "busy. skip", .why = {"skip", "it is not sure"}};
  }

 private:
  TaskChooser tasks_;
};

}  // namespace

std::unique_ptr<Policy> make_worker_policy(Role role) {
  return role == Role::kCrew ? std::make_unique<Worker>() : make_imposter_policy();
}

}  // namespace crewpilot::among_them
