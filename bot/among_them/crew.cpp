#include "bot/among_them/crew.h"

#include <cmath>

#include "bot/among_them/reckoning.h"
#include "bot/among_them/tactics/escort.h"
#include "bot/among_them/tactics/patrol.h"
#include "bot/among_them/tactics/speaker.h"
#include "bot/among_them/task_chooser.h"

namespace crewpilot::among_them {
namespace {

// It walks right up to a body, in case the server's range is shorter than we think.
constexpr int kBesideBody = 6;
constexpr int kButtonId = goal_id(Target::kButton, 0);
constexpr int kAboutAsLikely = 6;  // Percent.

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
    Ballot ballot{.final = now.beliefs.tick - now.beliefs.meeting->began >= now.settings.listen_ticks,
                  .say = speaker_.speak(
                      now, [&] { return testimony(now.beliefs, now.map.source, now.seen.vote.fair_length); }),
                  .why = {"skip", "nobody is likely enough to be an imposter"}};
    const WinForecast odds = reckon(now.beliefs, now.settings);
    const bool skipping_loses =
        odds.next_kills_win() && odds.ticks_to_finish > odds.cooldown * (1 + odds.crew);
    int needed = now.settings.guilt_needed;
    if (odds.wrong_ejection_loses()) needed = (needed + 100) / 2;
    if (skipping_loses && now.beliefs.tasks_done > 0)
      needed = std::min(now.settings.guilt_needed, now.settings.guilt_when_losing);
    // With several imposters one kill from winning, even a guess is right about half the time.
    if (skipping_loses && odds.wrong_ejection_loses() && odds.imposters > 1) needed = 0;
    for (int seat = 0; seat < std::ssize(now.seen.vote.seats); ++seat) {
      const Seat& other = now.seen.vote.seats[seat];
      if (!other.alive || other.color == now.beliefs.self) continue;
      const auto percent = static_cast<int>(std::lround(100 * now.beliefs.guilt[other.color]));
      ballot.why.scores.push_back({other.color, percent});
      // Of two who are about as likely, every witness picks the same one.
      if (percent >= needed) std::tie(ballot.seat, needed) = std::pair{seat, percent + kAboutAsLikely};
    }
    if (ballot.seat == kSkipVote) return ballot;
    ballot.why.stage = "vote";
    ballot.why.reason =
        skipping_loses ? "they are the likeliest, and skipping loses" : "they are very likely an imposter";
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
    const Physics& physics = now.navigator.motion().physics();
    const WorldPos here = *now.seen.play.position;
    const int distance = now.map.fields && now.map.floor.at(button_) ? now.map.fields->at_least(here, button_)
                                                                     : chebyshev(button_ - here);
    // A press waits for the buttons before it to land, and then takes as long itself.
    const int pressing = 2 * (now.navigator.motion().longest_delay() - 1);
    const int walk = distance * physics.scale / std::max(1, physics.max_speed) + pressing;
    const bool is_due =
        odds.next_kills_win() ? walk + kTicksPerSecond >= odds.ticks_to_parity : walk <= early;
    return is_due ? "the next kills could win, and a meeting starts their cooldown again" : "";
  }

  std::optional<Intent> call_meeting(const Situation& now, const WinForecast& odds) {
    if (now.map.source.button.empty()) return std::nullopt;  // No frame shows where it is.
    if (now.navigator.is_banned(kButtonId))
      calls_made_ = now.settings.assumed.button_calls;  // The server allows no more, or none.
    if (calls_made_ >= now.settings.assumed.button_calls) return std::nullopt;
    if (button_reason_.empty()) button_reason_ = reason_for_button(now, odds);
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
  Speaker speaker_;
  std::array<bool, kColorCount> given_up_{};
  bool on_task_ = false;
  bool proof_was_heard_ = false;
  int round_ = -1;
  WorldPos button_;
  std::string_view button_reason_;  // Why it is on its way to the button.
  bool went_to_button_ = false;     // That was its last intent, rather than a report.
  int calls_made_ = 0;
};

}  // namespace

std::unique_ptr<Policy> make_crew_policy() { return std::make_unique<CrewPolicy>(); }

}  // namespace crewpilot::among_them
