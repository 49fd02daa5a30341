#include "python/training/goal_policy.h"

#include "python/training/intents.h"

namespace crewpilot::among_them {
namespace {

class GoalPolicy final : public Policy {
 public:
  GoalPolicy(Role role, const int& goal) : default_(make_default_policy(role)), goal_(&goal) {}

  Intent decide(const Situation& now) override {
    const bool is_new = std::exchange(last_goal_, *goal_) != *goal_;
    if (is_new) station_.reset();
    if (*goal_ == Goals::kDefault) return default_->decide(now);
    return intent_for(now).value_or(Intent{.why = {"wait", "the model's goal asks for nothing here"}});
  }

  Ballot vote(const Situation& now) override {
    station_.reset();
    if (*goal_ == Goals::kDefault) return default_->vote(now);
    const std::vector<Seat>& seats = now.seen.vote.seats;
    const auto seat = std::ranges::find(seats, *goal_ - Goals::kFirstPlayer, &Seat::color);
    if (seat == seats.end() || !seat->alive)
      return {.final = *goal_ == Goals::kSkip, .why = {"skip", "the model names nobody"}};
    return {static_cast<int>(seat - seats.begin()), true, "", {"vote", "the model chose them"}};
  }

 private:
  std::optional<Intent> intent_for(const Situation& now) {
    if (*goal_ == Goals::kReport) return report_intent(now);
    if (*goal_ == Goals::kButton) return button_intent(now);
    if (*goal_ < Goals::kFirstTask) return std::nullopt;
    if (*goal_ < Goals::kFirstPlayer) return task(now, *goal_ - Goals::kFirstTask);
    const auto player = static_cast<Color>(*goal_ - Goals::kFirstPlayer);
    const bool is_prey = now.beliefs.role == Role::kImposter && !now.beliefs.people[player].teammate;
    return is_prey ? kill_intent(now, player) : follow_intent(now, player);
  }

  // The list's order changes as the bot walks, so it keeps to one station while the goal is the same.
  std::optional<Intent> task(const Situation& now, int place) {
    const ListedTasks tasks = listed_tasks(now);
    if (!station_ || std::ranges::count(tasks, *station_, &ListedTask::station) == 0)
      station_ = place < std::ssize(tasks) ? std::optional(tasks[place].station) : std::nullopt;
    return station_ ? std::optional(work_intent(now, *station_)) : std::nullopt;
  }

  std::unique_ptr<Policy> default_;
  const int* goal_;
  int last_goal_ = Goals::kWait;
  std::optional<int> station_;
};

}  // namespace

std::vector<std::string> goal_names(const Roster& roster) {
  std::vector<std::string> names = {"wait", "default", "skip", "report", "button"};
  for (int task = 0; task < kListedTasks; ++task) names.push_back(fmt::format("task{}", task));
  names.insert(names.end(), roster.names.begin(), roster.names.end());
  return names;
}

std::unique_ptr<Policy> make_goal_policy(Role role, const int& goal) {
  return std::make_unique<GoalPolicy>(role, goal);
}

}  // namespace crewpilot::among_them
