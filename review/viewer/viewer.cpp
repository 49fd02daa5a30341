#include "review/viewer/viewer.h"

#include <climits>

#include "base/files.h"
#include "review/draw/panels.h"

namespace crewpilot::review {
namespace {

constexpr double kSlowest = 0.125, kFastest = 32;
constexpr double kMostZoom = 12, kFollowZoom = 2.5;

struct Binding {
  std::string_view key;
  Command command;
  int amount = 0;
};
constexpr Binding kBindings[] = {
    {"Space", Command::kPlayPause},   {"Left", Command::kStep, -1},
    {"Right", Command::kStep, 1},     {"Up", Command::kSpeed, 1},
    {"Down", Command::kSpeed, -1},    {"N", Command::kEvent, 1},
    {"P", Command::kEvent, -1},       {"D", Command::kDecision, 1},
    {"S", Command::kDecision, -1},    {"Home", Command::kGoTo, 0},
    {"End", Command::kGoTo, INT_MAX}, {"Tab", Command::kNextSeat, 1},
    {"F", Command::kFollow},          {"Q", Command::kQuit},
    {"Escape", Command::kQuit},       {"E", Command::kNextSuspect, 1},
};

}  // namespace

Viewer::Viewer(const std::vector<SeatLog>& seat_logs, const ViewState& state)
    : seat_logs_(seat_logs), state_(state), view_(seat_logs), at_newest_(state.live) {
  state_.interactive = true;
}

void Viewer::handle(const Input& input) {
  if (input.kind == Input::Kind::kKey) press_key(input);
  if (input.kind == Input::Kind::kClose) closed_ = true;
  if (input.kind == Input::Kind::kRelease) held_.reset();
  if (input.kind == Input::Kind::kMove && held_) drag(input.at);
  if (input.kind != Input::Kind::kPress && input.kind != Input::Kind::kWheel) return;
  // The wheel passes through a row to its list.
  const auto under = std::ranges::find_if(controls_, [&](const Control& c) {
    return c.area.contains(input.at) && (input.kind == Input::Kind::kPress || c.command != Command::kGoTo);
  });
  if (under == controls_.end()) return;
  if (input.kind == Input::Kind::kPress) {
    held_ = *under;
    mouse_ = input.at;
    act(under->command, under->amount);
    drag(input.at);
  } else if (under->command == Command::kPan) {
    zoom(input.at, input.turns);
  } else if (under->command == Command::kScrub) {
    act(Command::kStep, -input.turns);
  } else if (under->command == Command::kScroll) {
    const int shown = std::min(state_.evidence_skipped, under->amount);
    state_.evidence_skipped = std::clamp(shown - input.turns, 0, under->amount);
  }
}

void Viewer::press_key(const Input& input) {
  if (input.key.size() == 1 && input.key[0] >= '1' && input.key[0] < '1' + std::ssize(kLayerNames))
    return act(Command::kLayer, input.key[0] - '1');
  const auto* binding = std::ranges::find(kBindings, input.key, &Binding::key);
  if (binding == std::end(kBindings)) return;
  int amount = binding->amount;
  if (input.shift && binding->command == Command::kStep) amount *= kTicksPerSecond;
  if (input.shift && (binding->command == Command::kNextSeat || binding->command == Command::kNextSuspect))
    amount = -amount;
  act(binding->command, amount);
  if (state_.live && input.key == "End") state_.playing = at_newest_ = true;
}

void Viewer::act(Command command, int amount) {
  const auto seat_logs = static_cast<int>(seat_logs_.size());
  switch (command) {
    case Command::kPlayPause:
      state_.playing = !state_.playing;
      at_newest_ = false;
      if (state_.playing && !state_.live && state_.frame == last_frame()) state_.frame = 0;
      return;
    case Command::kStep:
      return go_to(state_.frame + amount);
    case Command::kGoTo:
      return go_to(amount);
    case Command::kEvent:
      return jump(track().events(), amount);
    case Command::kDecision:
      return jump(track().decisions(), amount);
    case Command::kSpeed:
      state_.speed = std::clamp(std::ldexp(state_.speed, amount), kSlowest, kFastest);
      return;
    case Command::kLayer:
      return state_.layers.flip(static_cast<Layer>(amount));
    case Command::kSelectSeat:
      return select_seat(amount);
    case Command::kNextSeat:
      return select_seat((state_.seat_log + amount + seat_logs) % seat_logs);
    case Command::kFollow:
      state_.follow = !state_.follow;
      state_.zoom = state_.follow ? std::max(state_.zoom, kFollowZoom) : 1;
      state_.pan_x = state_.pan_y = 0;
      return;
    case Command::kSuspect:
      return select_suspect(view_.suspects()[amount].name == state_.suspect ? -1 : amount);
    case Command::kNextSuspect: {
      // After the last suspect comes nobody.
      const std::vector<record::Score>& all = view_.suspects();
      const auto at = std::ranges::find(all, state_.suspect, &record::Score::name) - all.begin();
      const auto places = std::ssize(all) + 1;
      return select_suspect(static_cast<int>((at + amount + places) % places));
    }
    case Command::kQuit:
      closed_ = true;
      return;
    case Command::kScroll:
    case Command::kScrub:
    case Command::kPan:
      return;
  }
}

void Viewer::drag(CanvasPos to) {
  const Offset moved = to - std::exchange(mouse_, to);
  if (held_->command == Command::kScrub)
    go_to(frame_at(held_->area.grown(-held_->amount), track().frames(), to.x));
  if (held_->command != Command::kPan || moved == Offset{}) return;
  stop_following();
  state_.pan_x -= moved.x / view_.camera().scale;
  state_.pan_y -= moved.y / view_.camera().scale;
}

// The point under the mouse stays there.
void Viewer::zoom(CanvasPos about, int turns) {
  const double before =
      std::exchange(state_.zoom, std::clamp(state_.zoom * std::pow(1.25, turns), 1.0, kMostZoom));
  const Offset off = about - view_.camera().area.center();
  const double pull = (1 / before - 1 / state_.zoom) / view_.whole().scale;
  state_.pan_x = state_.zoom > 1 ? state_.pan_x + off.x * pull : 0;
  state_.pan_y = state_.zoom > 1 ? state_.pan_y + off.y * pull : 0;
}

void Viewer::stop_following() {
  if (!std::exchange(state_.follow, false)) return;
  state_.pan_x = view_.camera().x - view_.whole().x;
  state_.pan_y = view_.camera().y - view_.whole().y;
}

void Viewer::go_to(int frame) {
  state_.frame = std::clamp(frame, 0, last_frame());
  state_.playing = at_newest_ = false;
}

template <class Items>
void Viewer::jump(const Items& items, int direction) {
  std::optional<int> nearest;
  for (const auto& item : items) {
    if (direction > 0 ? item.frame > state_.frame && !nearest : item.frame < state_.frame)
      nearest = item.frame;
  }
  if (nearest) go_to(*nearest);
}

void Viewer::select_seat(int index) {
  const int frame = seat_logs_[state_.seat_log].frame_in(seat_logs_[index], state_.frame);
  state_.seat_log = index;
  state_.frame = std::clamp(frame, 0, last_frame());
}

void Viewer::select_suspect(int index) {
  const std::vector<record::Score>& all = view_.suspects();
  state_.suspect = index >= 0 && index < std::ssize(all) ? all[index].name : "";
  state_.evidence_skipped = 0;
}

bool Viewer::advance(double seconds) {
  const int before = state_.frame;
  if (state_.playing) {
    frame_fraction_ += seconds * kTicksPerSecond * state_.speed;
    const double whole = std::floor(frame_fraction_);
    frame_fraction_ -= whole;
    state_.frame =
        at_newest_ ? last_frame() : static_cast<int>(std::min<double>(last_frame(), before + whole));
    if (state_.frame == last_frame()) state_.playing = at_newest_ = state_.live;
  }
  state_.frame = std::min(state_.frame, last_frame());
  return state_.frame != before;
}

std::string Viewer::title() const {
  return fmt::format("crewpilot: {}, frame {} of {}, {}", printable(track().info().name), state_.frame,
                     track().frames(),
                     state_.playing ? fmt::format("playing at {:g}x", state_.speed) : "paused");
}

}  // namespace crewpilot::review
