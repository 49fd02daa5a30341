#include "bot/among_them/tactics/meeting_caller.h"

namespace crewpilot::among_them {
namespace {

constexpr int kButtonId = goal_id(Target::kButton, 0);

WorldPos floor_nearest_middle(const Map& map, Rect area) {
  const WorldPos middle = area.center();
  std::optional<WorldPos> nearest;
  area.for_each([&](WorldPos p) {
    if (map.floor.at(p) && (!nearest || chebyshev(p - middle) < chebyshev(*nearest - middle))) nearest = p;
  });
  return nearest.value_or(middle);
}

// A press waits for the buttons before it to land, and then takes as long itself.
int ticks_to_press(const Situation& now) { return 2 * (now.navigator.motion().longest_delay() - 1); }

}  // namespace

void MeetingCaller::look(const Situation& now) {
  was_going_ = false;
  if (std::exchange(round_, now.beliefs.round) != now.beliefs.round) {
    reason_ = {};
    floor_ = floor_nearest_middle(now.map, now.map.source.button);
  }
  // The server allows no more calls, or none.
  if (now.navigator.is_banned(kButtonId)) calls_made_ = now.settings.assumed.button_calls;
}

void MeetingCaller::note_meeting(const Situation& now) {
  // If the game does not say who called a meeting, the bot goes by when it last pressed A.
  const int answer = now.navigator.motion().longest_delay() + 1;
  const std::optional<MeetingCall>& call = now.beliefs.call;
  const bool called =
      call ? call->caller == now.beliefs.self && !call->body : now.used_at >= now.beliefs.tick - answer;
  if (std::exchange(was_going_, false) && called) ++calls_made_;
}

bool MeetingCaller::has_call_left(const Situation& now) const {
  return !now.map.source.button.empty() && calls_made_ < now.settings.assumed.button_calls;
}

bool MeetingCaller::is_free(const Situation& now) const { return reason_.empty() && has_call_left(now); }

int MeetingCaller::ticks_to_button(const Situation& now) const {
  const Physics& physics = now.navigator.motion().physics();
  const WorldPos here = *now.seen.play.position;
  const int distance = now.map.fields && now.map.floor.at(floor_) ? now.map.fields->at_least(here, floor_)
                                                                  : chebyshev(floor_ - here);
  return distance * physics.scale / std::max(1, physics.max_speed) + ticks_to_press(now);
}

void MeetingCaller::set_out(std::string_view reason, int not_before) {
  reason_ = reason;
  not_before_ = not_before;
}

std::optional<Intent> MeetingCaller::next(const Situation& now) {
  if (reason_.empty() || !has_call_left(now)) return std::nullopt;
  const Rect button = now.map.source.button;
  const bool presses =
      button.contains(now.upcoming()) && now.beliefs.ticks_since_reset() + ticks_to_press(now) >= not_before_;
  was_going_ = true;
  return Intent{
      Goal{kButtonId, {button}}, presses ? Intent::Act::kUse : Intent::Act::kNone, {"button", reason_}};
}

}  // namespace crewpilot::among_them
