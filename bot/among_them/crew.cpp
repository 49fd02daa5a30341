#include "bot/among_them/crew.h"

#include "bot/among_them/reckoning.h"
#include "bot/among_them/tactics/crew_voter.h"
#include "bot/among_them/tactics/escort.h"
#include "bot/among_them/tactics/meeting_caller.h"
#include "bot/among_them/tactics/patrol.h"
#include "bot/among_them/tactics/speaker.h"
#include "bot/among_them/tactics/vote_forecast.h"
#include "bot/among_them/task_chooser.h"

namespace crewpilot::among_them {
namespace {

// It walks right up to a body, in case the server's range is shorter than we think.
constexpr int kBesideBody = 6;

class CrewPolicy final : public Policy {
 public:
  Intent decide(const Situation& now) override {
    patrol_.look(now);
    caller_.look(now);
    // It chooses on every tick, so that it can time the task in hand.
    std::optional<Intent> task = tasks_.choose(now);
    // Only a task that it meant to start is finished first.
    const bool was_on_task = std::exchange(on_task_, false);
    if (now.beliefs.alive && !(now.seen.play.progress && was_on_task)) {
      const WinForecast odds = reckon(now.beliefs, now.settings);
      if (std::optional<Intent> intent = report(now, odds)) return *std::move(intent);
      think_of_button(now, odds);
      if (std::optional<Intent> intent = caller_.next(now)) return *std::move(intent);
      if (std::optional<Intent> intent = escort_.next(now, odds, task.has_value())) return *std::move(intent);
    }
    on_task_ = task.has_value();
    return task ? *std::move(task) : patrol_.next(now, "no task is known to be left");
  }

  Ballot vote(const Situation& now) override {
    caller_.note_meeting(now);
    if (find_proof(now.beliefs) != nullptr) proof_was_heard_ = true;
    Ballot ballot = voter_.vote(now);
    ballot.say = speaker_.speak(
        now, [&] { return crew_lines(now.beliefs, now.map.source, now.seen.vote.fair_length); });
    return ballot;
  }

 private:
  // A meeting sends everyone home, so it is not worth one when the tasks will win first anyway.
  static bool needs_meeting(const WinForecast& odds, int margin) {
    return odds.ticks_to_finish + margin > odds.ticks_to_parity;
  }

  // A body that it failed to report is left, or the tasks would never be done.
  std::optional<Intent> report(const Situation& now, const WinForecast& odds) {
    if (now.beliefs.bodies.empty() || !needs_meeting(odds, odds.cooldown / 2)) return std::nullopt;
    if (!odds.clock_allows_meeting && now.beliefs.longest_meeting > 0) return std::nullopt;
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
    return Intent{Goal{goal_id(Target::kBody, nearest->color), Region::disc(nearest->position, kBesideBody)},
                  is_close ? Intent::Act::kUse : Intent::Act::kNone,
                  {"report", "it has seen a body, and a meeting starts the kill cooldown again"}};
  }

  static bool is_alone_with_suspect(const Situation& now) {
    const std::vector<Figure>& others = now.seen.play.players;
    const auto is_suspect = [&](const Figure& f) {
      return now.beliefs.guilt[f.color] > Evasion::kDangerous / 100.0;
    };
    const auto is_close = [&](const Figure& f) {
      return in_range(f.position, *now.seen.play.position, Evasion::kTooClose);
    };
    return std::ranges::all_of(others, is_suspect) && std::ranges::any_of(others, is_close);
  }

  // Weighs the vote that this table is likely to give, and any new cooldown, against the time lost to tasks.
  [[nodiscard]] bool is_meeting_worth_it(const Situation& now, const WinForecast& odds) const {
    constexpr int kWalkBack = 80;  // Ticks that everyone loses by being sent home.
    const ByChoice after =
        crew_chances_after(now.beliefs, odds, now.beliefs.rules.button_resets_cooldowns,
                           kWalkBack + caller_.ticks_to_button(now) / std::max(1, odds.crew));
    return std::ranges::max(worth_of_ballots(now.beliefs, nullptr, after)) >
           crew_chance_without_meeting(now.beliefs, odds);
  }

  // Why to call a meeting now, or empty if there is no reason.
  [[nodiscard]] std::string_view reason_for_button(const Situation& now, const WinForecast& odds) const {
    if (!proof_was_heard_ && find_proof(now.beliefs) != nullptr) return "it has proof against someone";
    if (!odds.clock_allows_meeting || !needs_meeting(odds, 0) || now.settings.button_lead == 0) return {};
    if (now.beliefs.cooldown && now.beliefs.ticks_since_reset() >= odds.cooldown &&
        is_alone_with_suspect(now)) {
      return "it is alone with a suspect, and kills may be ready";
    }
    if (!now.beliefs.rules.button_resets_cooldowns) return {};
    // The bot nearest the button sets out first, so the others lose little time.
    const int early = now.settings.button_lead - odds.ticks_to_parity;
    if (early < 0 && !odds.next_kills_win()) return {};
    const int walk = caller_.ticks_to_button(now);
    const bool is_due =
        odds.next_kills_win() ? walk + kTicksPerSecond >= odds.ticks_to_parity : walk <= early;
    return is_due ? "the next kills could win, and a meeting starts their cooldown again" : "";
  }

  static int muster_time(const Situation& now) {
    return now.beliefs.rules.kill_cooldown_ticks - now.settings.muster_lead;
  }

  // The first kills are about to be ready, and it can reach the button just before they are.
  [[nodiscard]] bool is_time_to_muster(const Situation& now, const WinForecast& odds) const {
    constexpr int kEarliest = 42;  // Ticks before it must leave. It may be in the middle of a task by then.
    constexpr int kLatest = 54;
    if (now.settings.muster_lead == 0 || now.settings.button_lead == 0) return false;
    if (now.beliefs.round > 0 || now.beliefs.tasks_done == 0 || odds.imposters == 0) return false;
    const int spare =
        muster_time(now) - now.beliefs.ticks_since_reset() - caller_.ticks_to_button(now) * 9 / 8;
    if (spare > kEarliest || spare <= -kLatest) return false;
    // It goes by the whole cooldown, as a cautious guess would have it meet when the tasks are sure to win.
    const int to_parity = odds.rounds_for(odds.kills_to_parity()) * now.beliefs.rules.kill_cooldown_ticks;
    return odds.ticks_to_finish + now.beliefs.ticks_since_reset() > to_parity && !odds.next_kills_win() &&
           odds.clock_allows_meeting;
  }

  void think_of_button(const Situation& now, const WinForecast& odds) {
    if (!caller_.is_free(now) || now.beliefs.tick < think_again_at_) return;
    const bool resets = now.beliefs.rules.button_resets_cooldowns;
    if (is_time_to_muster(now, odds)) {
      caller_.set_out(
          resets ? "the first kills are nearly ready, and a meeting starts their cooldown again"
                 : "the first kills are nearly ready, and a meeting puts everyone in sight of each other",
          muster_time(now));
    } else if (const std::string_view reason = reason_for_button(now, odds); !reason.empty()) {
      if (is_meeting_worth_it(now, odds)) return caller_.set_out(reason);
      think_again_at_ = now.beliefs.tick + 2 * kTicksPerSecond;
    }
  }

  TaskChooser tasks_;
  Patrol patrol_;
  Escort escort_;
  MeetingCaller caller_;
  CrewVoter voter_;
  Speaker speaker_;
  std::array<bool, kColorCount> given_up_{};
  bool on_task_ = false;
  bool proof_was_heard_ = false;
  int think_again_at_ = 0;  // About the button, once a meeting has seemed not to be worth it.
};

}  // namespace

std::unique_ptr<Policy> make_crew_policy() { return std::make_unique<CrewPolicy>(); }

}  // namespace crewpilot::among_them
