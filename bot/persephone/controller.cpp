#include "bot/persephone/controller.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

// The player index of the candidate that the shout view shows, if it can be identified.
std::optional<int> candidate_in(const Usurp& usurp, int self) {
  if (usurp.kind == Usurp::Kind::kMe) return self;
  return usurp.kind == Usurp::Kind::kPlayer ? usurp.candidate.player : std::nullopt;
}

// A signature of the screen, which changes whenever a press has had its effect.
int screen_of(const Observation& seen) {
  const WhisperView& whisper = seen.whisper;
  int detail = seen.view == View::kWorld ? static_cast<int>(seen.world.notice) : 0;
  if (whisper.menu) detail = 1 + static_cast<int>(item_at(whisper.menu->cursor));
  if (whisper.picker) detail = 1 + kItemCount + whisper.picker->cursor;
  if (seen.usurp) detail = 1 + candidate_in(*seen.usurp, kMaxPlayers).value_or(-1);
  if (seen.view == View::kSelect && !seen.select.committed) {
    const auto chosen = std::ranges::count(seen.select.items, true, &SelectView::Candidate::chosen);
    detail = 1 + seen.select.cursor.value_or(0) + kMaxPlayers * static_cast<int>(chosen);
  }
  return detail * (static_cast<int>(View::kUnknown) + 1) + static_cast<int>(seen.view);
}

bool needs_whisper(Act act) { return act == Act::kStay || act == Act::kUse; }
bool needs_shouts(Act act) { return act == Act::kReadShouts || act == Act::kVote; }

// Returns -1, 0 or 1: the direction of the shorter way round a list that wraps.
int step_toward(int from, int to, int size) {
  const int forward = (to - from + size) % size;
  return forward == 0 ? 0 : 2 * forward <= size ? 1 : -1;
}

// The next press to choose `target` in a wrapping list that Left and Right move through.
Buttons choose(int cursor, int target, int size) {
  return cursor == target ? kA : Buttons::toward({step_toward(cursor, target, size), 0});
}

// If an offer is withdrawn while A is on its way, the cursor moves to the next offer. So the bot accepts only
// when it would swap with any member.
Buttons in_picker(const Intent& intent, const Picker& picker, const Beliefs& beliefs) {
  const bool is_safe = intent.players.none() || beliefs.bystanders(intent.players).none();
  const auto wanted = std::ranges::find_if(picker.items, [&](const Who& who) {
    return intent.players.none() || (who.player && intent.players[*who.player]);
  });
  const Item opener = picker.swap == Swap::kRole ? Item::kRoleAccept : Item::kColorAccept;
  if (intent.act != Act::kUse || intent.item != opener || !is_safe || wanted == picker.items.end())
    return kSelect;
  return choose(picker.cursor, static_cast<int>(wanted - picker.items.begin()),
                static_cast<int>(picker.items.size()));
}

Buttons in_select(const Intent& intent, const SelectView& select) {
  if (intent.act != Act::kSend || select.committed) return {};
  std::optional<int> add;
  std::optional<int> drop;
  const auto size = static_cast<int>(select.items.size());
  for (int i = 0; i < size; ++i) {
    const SelectView::Candidate& item = select.items[i];
    const bool is_wanted = item.who.player && intent.players[*item.who.player];
    if (is_wanted != item.chosen) (is_wanted ? add : drop) = i;
  }
  if (!add && !drop) return intent.commit ? kB : Buttons{};
  // With the quota full, someone must be dropped before another is added.
  return select.cursor ? choose(*select.cursor, drop ? *drop : *add, size) : kRight;
}

// A vote during the selection puts its winner on the select screen at once.
bool is_selecting(const Observation& seen) { return seen.phase.value_or(Phase::kSelect) == Phase::kSelect; }

// Whether the next selection could begin within `ticks`. No phase is shorter than a second.
bool is_selection_near(const Beliefs& beliefs, int ticks) {
  const int phases_between = beliefs.phase == Phase::kPlaying ? 0 : beliefs.phase == Phase::kSummit ? 1 : 2;
  return beliefs.may_end_within(ticks - phases_between * kTicksPerSecond);
}

}  // namespace

Controller::Controller(const BotSettings& settings) : settings_(settings), tapper_(settings.nav.menu_margin) {
  state_.cooldowns.fill(Cooldown(settings.item_cooldown));
}

void Controller::observe(const Observation& seen, const Beliefs& beliefs, int walking_delay) {
  tick_ = beliefs.tick;
  if (seen.view == View::kUnknown) return;
  if (std::exchange(screen_, screen_of(seen)) != screen_) screen_since_ = tick_;
  if (seen.view != View::kShout) vote_steps_ = 0;
  tapper_.observe(screen_, tick_, std::exchange(phase_, beliefs.phase) != beliefs.phase);
  note_item(seen, beliefs);
  state_.delay = std::max(tapper_.delay(), walking_delay);
  state_.longest_delay = std::max(tapper_.longest_delay(), walking_delay);

  if (beliefs.company || seen.world.notice == Notice::kWaiting) {
    state_.may_shout = false;
  } else if ((seen.view == View::kWorld && !tapper_.is_waiting()) || seen.view == View::kSelect) {
    state_.may_shout = true;
  }
  state_.may_whisper = have_all_landed() && !beliefs.may_end_within(state_.longest_delay) &&
                       !(is_selecting(seen) && beliefs.may_be_voted_in(seen));
}

// The menu closes whether the item ran or was cooling down. One that ran prints a line, or opens the picker.
void Controller::note_item(const Observation& seen, const Beliefs& beliefs) {
  const bool was_enabled = std::exchange(was_enabled_, seen.whisper.menu && seen.whisper.menu->enabled);
  if (!confirming_ || seen.whisper.menu_open) return;
  const Item item = *std::exchange(confirming_, std::nullopt);
  Cooldown& cooldown = state_.cooldowns[static_cast<int>(item)];
  if (seen.view != View::kWhisper || !beliefs.company) {
    cooldown.start(tick_);
  } else if (seen.whisper.picker || beliefs.company->last_line == tick_) {
    cooldown.note_success(tick_);
    if (item == Item::kRoleOffer) state_.offered_at = tick_;
    if (item == Item::kColorOffer) state_.offered_color_at = tick_;
  } else if (was_enabled) {
    cooldown.note_failure(tick_);
  }
}

Buttons Controller::hold(Buttons buttons) {
  if (!buttons.fresh_since(held_).none()) pressed_at_ = tick_;
  return held_ = buttons;
}

Buttons Controller::tap(Buttons buttons, bool is_sure) {
  if (tapper_.is_waiting()) return hold(tapper_.held(tick_));
  // A button that stays held is not a press.
  return hold(buttons.none() || held_.any_of(buttons) ? Buttons{}
                                                      : tapper_.tap(buttons, screen_, tick_, is_sure));
}

Buttons Controller::act(const Intent& intent, const Observation& seen, const Beliefs& beliefs,
                        Navigator& navigator) {
  if (!intent.goal) state_.progress = Progress::kMoving;
  if (tapper_.is_waiting()) return tap({});
  Buttons buttons;
  if (seen.view == View::kWorld) {
    buttons = in_world(intent, seen.world.notice);
    if (buttons.none()) return hold(walk(intent, navigator));
  }
  if (seen.view == View::kWhisper) buttons = in_whisper(intent, seen.whisper, beliefs);
  if (seen.view == View::kShout) buttons = in_shouts(intent, seen, beliefs);
  if (seen.view == View::kSelect) buttons = in_select(intent, seen.select);
  if (seen.view == View::kInfo && intent.act != Act::kReadInfo)
    buttons = needs_shouts(intent.act) ? kLeft : needs_whisper(intent.act) ? kRight : kSelect;
  return press(buttons, seen, beliefs);
}

Buttons Controller::press(Buttons buttons, const Observation& seen, const Beliefs& beliefs) {
  if (!buttons.any_of(kA | kB)) return tap(buttons, true);
  const bool in_the_world = seen.view == View::kWorld;
  // Opening the shout view does no harm on any screen, and measures the delay.
  if (in_the_world && !tapper_.is_measured()) return tap(kSelect, true);
  const bool confirms = seen.view == View::kSelect || (buttons == kA && !in_the_world);
  if (confirms && !have_all_landed()) return hold({});

  const bool is_near = is_selection_near(beliefs, state_.longest_delay);
  if (seen.view != View::kSelect && (is_near || is_selecting(seen))) {
    if (in_the_world || seen.whisper.menu_open || seen.whisper.picker) {
      buttons = buttons | kSelect;
    } else if (is_near || beliefs.may_be_voted_in(seen)) {
      return hold({});
    }
  }
  if (tap(buttons, !confirms && !in_the_world).none()) return {};

  if (in_the_world) state_.may_shout = false;
  if (seen.whisper.menu) confirming_ = item_at(seen.whisper.menu->cursor);
  if (seen.usurp && confirms) {
    state_.voted_at = tick_;
    state_.voted_for = candidate_in(*seen.usurp, beliefs.self);
  }
  if (seen.usurp) vote_steps_ = confirms ? 0 : vote_steps_ + 1;
  return buttons;
}

Buttons Controller::in_world(const Intent& intent, Notice notice) const {
  if (needs_shouts(intent.act) || intent.act == Act::kReadInfo) return kSelect;
  if (intent.act == Act::kAskEntry) {
    // A request that has had no answer may have gone to the wrong whisper, so it is withdrawn and made again.
    const bool is_stale =
        notice == Notice::kWaiting && tick_ - screen_since_ > request_patience(settings_, state_);
    return notice == Notice::kNone || is_stale ? kB : Buttons{};
  }
  if (intent.act != Act::kOpenWhisper || notice == Notice::kOverheard) return {};
  return notice == Notice::kWaiting ? kB : kA;  // A second B withdraws the request.
}

Buttons Controller::walk(const Intent& intent, Navigator& navigator) {
  if (intent.act == Act::kAskEntry || intent.act == Act::kOpenWhisper) return {};
  if (!intent.goal || !navigator.motion().located()) return {};
  const Steering steering = navigator.steer(*intent.goal, intent.dangers);
  state_.progress = steering.progress;
  return Buttons::toward(steering.direction);
}

Buttons Controller::in_whisper(const Intent& intent, const WhisperView& whisper, const Beliefs& beliefs) {
  if (whisper.picker) return in_picker(intent, *whisper.picker, beliefs);
  if (whisper.menu_open) {
    confirming_.reset();  // Any earlier press of A had no effect.
    return whisper.menu && intent.act == Act::kUse ? in_menu(intent.item, *whisper.menu) : kSelect;
  }
  if (intent.act == Act::kStay) return {};
  if (intent.act == Act::kUse) return kB;
  return intent.act == Act::kReadInfo ? kLeft : needs_shouts(intent.act) ? kRight : kSelect;
}

// One press moves both the category and the item.
Buttons Controller::in_menu(Item item, const ActionMenu& menu) {
  const MenuCursor target = cursor_of(item);
  if (menu.cursor == target && menu.enabled) return kA;
  if (menu.cursor == target) state_.cooldowns[static_cast<int>(item)].put_off(tick_);
  const int across = step_toward(menu.cursor.category, target.category, std::ssize(kCategories));
  const MenuCursor next = moved(menu.cursor, across, 0);
  const int count = kCategories[target.category].count;
  return Buttons::toward(
      {across, next.category == target.category ? step_toward(next.item, target.item, count) : 0});
}

Buttons Controller::in_shouts(const Intent& intent, const Observation& seen, const Beliefs& beliefs) {
  if (intent.act == Act::kReadInfo) return kRight;
  if (!needs_shouts(intent.act)) return needs_whisper(intent.act) ? kLeft : kSelect;
  if (intent.act != Act::kVote || !seen.usurp) return {};

  const std::optional<int> shown = candidate_in(*seen.usurp, beliefs.self);
  const bool is_wanted =
      intent.players.none() ? seen.usurp->kind == Usurp::Kind::kNone : shown && intent.players[*shown];
  if (is_wanted) return intent.waits ? Buttons{} : kA;
  if (vote_steps_ <= beliefs.population + settings_.nav.menu_retries) return kB;
  // The cursor has been round the whole list, so the candidate is not in it.
  state_.voted_at = tick_;
  vote_steps_ = 0;
  return {};
}

}  // namespace crewpilot::persephone
