#include "bot/among_them/crew.h"

#include <cmath>

#include "bot/among_them/reckoning.h"
#include "bot/among_them/tactics/crew_voter.h"
#include "bot/among_them/tactics/escort.h"
#include "bot/among_them/tactics/patrol.h"
#include "bot/among_them/tactics/speaker.h"
#include "bot/among_them/tactics/vote_forecast.h"
#include "bot/among_them/task_chooser.h"

namespace crewpilot::among_them {
namespace {

// It walks right up to a body, in case the server's range is shorter than we think.
constexpr int kBesideBody = 6;
constexpr int kButtonId = goal_id(Target::kButton, 0);

// The button may stand on a table, so the walk is measured to the floor pixel of it that is nearest its
// middle.
WorldPos floor_of_button(const Map& map) {
  const WorldPos middle = map.source.button.center();
  std::optional<WorldPos> nearest;
  map.source.button.for_each([&](WorldPos p) {
    if (map.floor.at(p) && (!nearest || chebyshev(p - middle) < chebyshev(*nearest - middle))) nearest = p;
  });
  return nearest.value_or(middle);
}

class CrewPolicy final : public Policy {
 public:
  Intent decide(const Situation& now) override {
    patrol_.look(now);
    if (std::exchange(round_, now.beliefs.round) != now.beliefs.round) {
      button_reason_ = {};
      button_ = floor_of_button(now.map);
    }
    // It chooses on every tick, so that it can time the task in hand.
    std::optional<Intent> task = tasks_.choose(now);
    // Only a task that it meant to start is finished first.
    const bool was_on_task = std::exchange(on_task_, false);
    if (now.beliefs.alive && !(now.seen.play.progress && was_on_task)) {
      const WinForecast odds = reckon(now.beliefs, now.settings);
      if (std::optional<Intent> intent = report(now, odds)) return *std::move(intent);
      if (std::optional<Intent> intent = call_meeting(now, odds)) return *std::move(intent);
      if (std::optional<Intent> intent = escort_.next(now, odds, task.has_value())) return *std::move(intent);
    }
    on_task_ = task.has_value();
    return task ? *std::move(task) : patrol_.next(now, "no task is known to be left");
  }

  Ballot vote(const Situation& now) override {
    // If the game does not say who called a meeting, the bot goes by when it last pressed A.
    const int answer = now.navigator.motion().longest_delay() + 1;
    const std::optional<MeetingCall>& call = now.beliefs.call;
    const bool called =
        call ? call->caller == now.beliefs.self && !call->body : now.used_at >= now.beliefs.tick - answer;
    if (std::exchange(went_to_button_, false) && called) ++calls_made_;
    if (find_proof(now.beliefs) != nullptr) proof_was_heard_ = true;
    Ballot ballot = voter_.vote(now);
    ballot.say = speaker_.speak(now, [&] { return crew_lines(now); });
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
    went_to_button_ = false;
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

  [[nodiscard]] int ticks_to_button(const Situation& now) const {
    const Physics& physics = now.navigator.motion().physics();
    const WorldPos here = *now.seen.play.position;
    const int distance = now.map.fields && now.map.floor.at(button_) ? now.map.fields->at_least(here, button_)
                                                                     : chebyshev(button_ - here);
    // A press waits for the buttons before it to land, and then takes as long itself.
    const int pressing = 2 * (now.navigator.motion().longest_delay() - 1);
    return distance * physics.scale / std::max(1, physics.max_speed) + pressing;
  }

  // Weighs the vote that this table is likely to give, and any new cooldown, against the time lost to tasks.
  [[nodiscard]] bool is_meeting_worth_it(const Situation& now, const WinForecast& odds) const {
    constexpr int kWalkBack = 80;  // Ticks that everyone loses by being sent home.
    const ByChoice after = crew_chances_after(now.beliefs, odds, now.beliefs.rules.button_resets_cooldowns,
                                              kWalkBack + ticks_to_button(now) / std::max(1, odds.crew));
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
    const int walk = ticks_to_button(now);
    const bool is_due =
        odds.next_kills_win() ? walk + kTicksPerSecond >= odds.ticks_to_parity : walk <= early;
    return is_due ? "the next kills could win, and a meeting starts their cooldown again" : "";
  }

  std::optional<Intent> call_meeting(const Situation& now, const WinForecast& odds) {
    if (now.map.source.button.empty()) return std::nullopt;  // No frame shows where it is.
    if (now.navigator.is_banned(kButtonId))
      calls_made_ = now.settings.assumed.button_calls;  // The server allows no more, or none.
    if (calls_made_ >= now.settings.assumed.button_calls) return std::nullopt;
    if (button_reason_.empty() && now.beliefs.tick >= think_again_at_) {
      button_reason_ = reason_for_button(now, odds);
      if (!button_reason_.empty() && !is_meeting_worth_it(now, odds)) {
        button_reason_ = {};
        think_again_at_ = now.beliefs.tick + 2 * kTicksPerSecond;
      }
    }
    if (button_reason_.empty()) return std::nullopt;
    const Rect button = now.map.source.button;
    const bool is_there = button.contains(now.upcoming());
    went_to_button_ = true;
    return Intent{Goal{kButtonId, {button}},
                  is_there ? Intent::Act::kUse : Intent::Act::kNone,
                  {"button", button_reason_}};
  }

  TaskChooser tasks_;
  Patrol patrol_;
  Escort escort_;
  CrewVoter voter_;
  Speaker speaker_;
  std::array<bool, kColorCount> given_up_{};
  bool on_task_ = false;
  bool proof_was_heard_ = false;
  int round_ = -1;
  WorldPos button_;
  std::string_view button_reason_;  // Why it is on its way to the button.
  bool went_to_button_ = false;     // That was its last intent, rather than a report.
  int think_again_at_ = 0;          // About the button, once a meeting has seemed not to be worth it.
  int calls_made_ = 0;
};

}  // namespace

std::unique_ptr<Policy> make_crew_policy() { return std::make_unique<CrewPolicy>(); }

}  // namespace crewpilot::among_them
