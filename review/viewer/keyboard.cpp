#include "review/viewer/keyboard.h"

namespace crewpilot::review {
namespace {

constexpr std::pair<std::string_view, Buttons> kButtonKeys[] = {
    {"Up", kUp},  {"W", kUp},        {"Down", kDown}, {"S", kDown},   {"Left", kLeft},
    {"A", kLeft}, {"Right", kRight}, {"D", kRight},   {"Space", kA},  {"Z", kA},
    {"J", kA},    {"X", kB},         {"K", kB},       {"C", kSelect}, {"L", kSelect}};

// While no frames come, the oldest presses are forgotten rather than played back for seconds afterwards.
constexpr std::size_t kMostChangesWaiting = 64;

Buttons toggled(Buttons held, Buttons button) { return Buttons::from_mask(held.mask() ^ button.mask()); }
bool is_enter(const Input& input) {
  return input.kind == Input::Kind::kKey && (input.key == "Return" || input.key == "Keypad Enter");
}

}  // namespace

Buttons Keyboard::down() const {
  Buttons buttons;
  for (const auto& [key, button] : kButtonKeys) {
    if (keys_.contains(std::string(key))) buttons = buttons | button;
  }
  return buttons;
}

void Keyboard::handle(const Input& input) {
  const Buttons before = down();
  if (input.kind == Input::Kind::kKeyUp) {
    keys_.erase(input.key);
  } else if (is_enter(input) && keys_.contains(input.key)) {
    return;  // A key that is held repeats, which would open and close the chat.
  } else if (draft_) {
    type(input);
  } else if (is_enter(input)) {
    draft_.emplace();
    keys_.clear();
  } else if (input.kind == Input::Kind::kKey) {
    keys_.insert(input.key);
  }
  if (is_enter(input)) keys_.insert(input.key);
  queue_changes_since(before);
}

void Keyboard::type(const Input& input) {
  if (input.kind == Input::Kind::kText) {
    // The games' fonts have only these letters.
    for (const char letter : input.key) {
      if (letter >= ' ' && letter <= '~' && draft_->size() < kLongestLine) *draft_ += letter;
    }
  }
  if (input.kind != Input::Kind::kKey) return;
  if (input.key == "Backspace" && !draft_->empty()) draft_->pop_back();
  if (is_enter(input) && !draft_->empty()) lines_.push_back(*draft_);
  if (is_enter(input) || input.key == "Escape") draft_.reset();
}

void Keyboard::queue_changes_since(Buttons before) {
  const Buttons changed = toggled(before, down());
  for (const Buttons button : {kUp, kDown, kLeft, kRight, kSelect, kA, kB}) {
    if (changed.any_of(button)) changes_.push_back(button);
  }
  for (; changes_.size() > kMostChangesWaiting; changes_.pop_front())
    held_ = toggled(held_, changes_.front());
}

// A server reads only the last buttons of each tick, and two answers may reach it in one. So a button stays
// as it is for two answers. Each answer has one new press at most, since a menu would take two in its own
// order.
Action Keyboard::take() {
  const Buttons before = held_;
  for (; !changes_.empty(); changes_.pop_front()) {
    const Buttons button = changes_.front();
    const bool is_second_press = !held_.any_of(button) && !held_.fresh_since(before).none();
    if (is_second_press || button.any_of(just_changed_ | toggled(before, held_))) break;
    held_ = toggled(held_, button);
  }
  just_changed_ = toggled(before, held_);
  Action action{held_};
  if (lines_.empty()) return action;
  action.chat = std::move(lines_.front());
  lines_.pop_front();
  return action;
}

}  // namespace crewpilot::review
