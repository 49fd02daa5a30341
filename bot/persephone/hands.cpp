#include "bot/persephone/hands.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

constexpr int kHold = 2;
constexpr int kUnavailableTicks = 24;  // Before an item that was greyed out is tried again.
constexpr int kLastMoments = 4;        // Of a round, beyond the delay.

// A number that changes with anything that a tap is meant to change.
int screen_of(const Observation& seen) {
  const int detail = seen.whisper.picker         ? 1
                     : seen.whisper.menu_open    ? 2
                     : seen.select.committed     ? 3
                     : seen.view == View::kWorld ? static_cast<int>(seen.world.notice)
                                                 : 0;
  return static_cast<int>(seen.view) * 4 + detail;
}

bool needs_whisper(Act act) { return act == Act::kStay || act == Act::kUse; }
bool needs_shouts(Act act) { return act == Act::kReadShouts || act == Act::kVote; }

}  // namespace

void Hands::observe(const Observation& seen, int tick, int walking_delay) {
  tick_ = tick;
  if (seen.view == View::kUnknown) return;
  if (std::exchange(screen_, screen_of(seen)) != screen_) {
    screen_since_ = tick;
    visit_.reset();
    vote_presses_ = 0;
    // The menu closes whether the item ran or was cooling down, so this is all that can be known.
    if (const std::optional<Item> item = std::exchange(confirming_, std::nullopt)) {
      deeds_.cooldowns.start(static_cast<int>(*item), tick + settings_.item_cooldown);
      if (item == Item::kRoleOffer) deeds_.offered_at = tick;
    }
  }
  tapper_.observe(screen_, tick);
  deeds_.delay = std::max(tapper_.delay(), walking_delay);
}

Buttons Hands::tap(Buttons button) {
  if (tapper_.is_waiting()) return held_ = tapper_.held(tick_);
  // A button that stays held is not a press.
  return held_ = button.none() || held_.any_of(button) ? Buttons{} : tapper_.tap(button, screen_, tick_);
}

Buttons Hands::act(const Intent& intent, const Observation& seen, const Beliefs& beliefs,
                   Navigator& navigator) {
  if (!intent.goal) deeds_.progress = Progress::kMoving;
  if (tapper_.is_waiting()) return tap({});
  // A press that lands on the select screen instead would toggle a player, or commit for good.
  if (beliefs.phase == Phase::kPlaying && seen.leader.value_or(false) && beliefs.phase_ends &&
      magnitude(*beliefs.phase_ends - tick_) <= deeds_.delay + kLastMoments) {
    return held_ = {};
  }
  Buttons buttons;
  if (seen.view == View::kWorld) buttons = in_world(intent, seen, navigator);
  if (seen.view == View::kWhisper) buttons = in_whisper(intent, seen.whisper);
  if (seen.view == View::kShout) buttons = in_shouts(intent, seen, beliefs);
  if (seen.view == View::kSelect && intent.act == Act::kSend) buttons = in_select(intent, seen.select);
  if (seen.view == View::kInfo && intent.act != Act::kReadInfo)
    buttons = tap(needs_shouts(intent.act) ? kLeft : needs_whisper(intent.act) ? kRight : kSelect);
  return held_ = buttons;
}

Buttons Hands::in_world(const Intent& intent, const Observation& seen, Navigator& navigator) {
  const Notice notice = seen.world.notice;
  if (needs_shouts(intent.act) || intent.act == Act::kReadInfo) return tap(kSelect);
  if (intent.act == Act::kAskEntry) {
    // A request that has had no answer may have gone to the wrong whisper, so it is withdrawn and made again.
    const bool is_stale = notice == Notice::kWaiting && tick_ - screen_since_ > settings_.linger_ticks;
    return notice == Notice::kNone || is_stale ? tap(kB) : Buttons{};
  }
  if (intent.act == Act::kOpenWhisper) {
    if (notice == Notice::kOverheard) return {};
    return tap(notice == Notice::kWaiting ? kB : kA);  // A second B withdraws the request.
  }
  if (!intent.goal || !navigator.motion().located()) return {};
  const Drive drive = navigator.drive(*intent.goal);
  deeds_.progress = drive.progress;
  return Buttons::toward(drive.direction);
}

Buttons Hands::in_whisper(const Intent& intent, const WhisperView& whisper) {
  if (whisper.picker) return in_picker(intent, *whisper.picker);
  if (whisper.menu_open) {
    // An A that is on its way will close the menu, and a Select after it would leave the whisper.
    if (whisper.menu && (confirming_ || intent.act == Act::kUse))
      return in_menu(confirming_.value_or(intent.item), *whisper.menu);
    return tap(kSelect);
  }
  if (intent.act == Act::kStay) return {};
  if (intent.act == Act::kUse) return tap(kB);
  return tap(intent.act == Act::kReadInfo ? kLeft : needs_shouts(intent.act) ? kRight : kSelect);
}

Buttons Hands::in_menu(Item item, const ActionMenu& menu) {
  const MenuCursor target = cursor_of(item);
  if (menu.cursor.category != target.category) {
    confirming_.reset();
    return steer(Ring::kCategory, 0, std::ssize(kCategories), menu.cursor.category, target.category, false);
  }
  if (menu.cursor == target && !menu.enabled) {
    deeds_.cooldowns.start(static_cast<int>(item), tick_ + kUnavailableTicks);
    confirming_.reset();
    return {};
  }
  const Buttons buttons = steer(Ring::kItem, target.category, kCategories[target.category].count,
                                menu.cursor.item, target.item, true);
  if (buttons == kA) confirming_ = item;
  return buttons;
}

// Its cooldown has begun, so it takes some offer even if the one that it came for is gone.
Buttons Hands::in_picker(const Intent& intent, const Picker& picker) {
  if (intent.act != Act::kUse || picker.swap != Swap::kRole || picker.items.empty()) return tap(kSelect);
  const auto wanted = std::ranges::find_if(
      picker.items, [&](const Who& who) { return who.player && intent.players[*who.player]; });
  const auto size = static_cast<int>(picker.items.size());
  return steer(Ring::kPicker, size, size, picker.cursor,
               static_cast<int>(wanted - picker.items.begin()) % size, true);
}

Buttons Hands::in_shouts(const Intent& intent, const Observation& seen, const Beliefs& beliefs) {
  if (intent.act == Act::kReadInfo) return tap(kRight);
  if (!needs_shouts(intent.act)) return tap(needs_whisper(intent.act) ? kLeft : kSelect);
  if (intent.act != Act::kVote || !seen.usurp) return {};

  // The view shows one candidate at a time, so the ring is taken to hold everyone, and then NONE.
  const Usurp& usurp = *seen.usurp;
  const int cursor = usurp.kind == Usurp::Kind::kMe       ? beliefs.self
                     : usurp.kind == Usurp::Kind::kPlayer ? usurp.candidate.player.value_or(kMaxPlayers)
                                                          : kMaxPlayers;
  int target = 0;
  while (target < kMaxPlayers && !intent.players[target]) ++target;
  const Buttons buttons = steer(Ring::kUsurp, 0, kMaxPlayers + 1, cursor, target, true);
  // After a whole turn of the ring, the candidate is not in it.
  const Buttons fresh = buttons.fresh_since(held_);
  const bool has_voted = held_ == kA && buttons.none();
  if (has_voted || (fresh == kB && ++vote_presses_ > beliefs.population + settings_.nav.menu_retries)) {
    deeds_.voted_at = tick_;
    vote_presses_ = 0;
    visit_.reset();
  }
  return buttons;
}

Buttons Hands::in_select(const Intent& intent, const SelectView& select) {
  if (select.committed) return {};
  std::uint32_t chosen = 0;
  std::optional<int> add;
  std::optional<int> drop;
  const auto size = static_cast<int>(select.items.size());
  for (int i = 0; i < size; ++i) {
    const SelectView::Candidate& item = select.items[i];
    const bool is_wanted = item.who.player && intent.players[*item.who.player];
    chosen = chosen << 1U | (item.chosen ? 1U : 0U);
    if (is_wanted != item.chosen) (is_wanted ? add : drop) = i;
  }
  if (!add && !drop) return intent.commit ? tap(kB) : Buttons{};
  // A full quota takes nobody new.
  return steer(Ring::kSelect, chosen, size, select.cursor, drop ? *drop : *add, true);
}

Buttons Hands::steer(Ring ring, std::uint32_t state, int size, std::optional<int> cursor, int target,
                     bool confirm) {
  if (!visit_ || visit_->ring != ring || visit_->state != state ||
      visit_->driver.stage() == MenuDriver::Stage::kFailed) {
    const MenuKeys keys = ring == Ring::kItem    ? MenuKeys{kUp, kDown, kA, kHold}
                          : ring == Ring::kUsurp ? MenuKeys{{}, kB, kA, kHold}
                                                 : MenuKeys{kLeft, kRight, kA, kHold};
    visit_ = {ring, state, {keys, settings_.nav}};
  }
  return visit_->driver.step({std::vector<bool>(size, true), cursor}, target, confirm, tick_, deeds_.delay);
}

}  // namespace crewpilot::persephone
