// One player's buttons, on whichever screen it has. Game is declared in game.h.
#include <algorithm>

#include "arena/persephone/game.h"
#include "game/persephone/movement.h"

namespace crewpilot::persephone {
namespace {

using Tab = Menus::Tab;

int wrapped(int index, std::size_t count) {
  const auto size = static_cast<int>(count);
  return (index % size + size) % size;
}

// `upward` is what Up adds: 1 among messages, where 0 is the newest, and -1 in a list.
void scroll(Menus& menus, Buttons pressed, int upward = 1) {
  if (pressed.any_of(kUp)) menus.scroll = std::max(0, menus.scroll + upward);
  if (pressed.any_of(kDown)) menus.scroll = std::max(0, menus.scroll - upward);
}

void show(Menus& menus, Tab tab) { menus = {.tab = tab}; }

}  // namespace

void Game::take_turn(int player) {
  Player& p = state_.players[player];
  if (p.waiting_for != kNobody && state_.tick > p.request_ends) cancel_request(player);
  const Buttons pressed = p.held.fresh_since(p.held_before);
  switch (state_.view_of(player)) {
    case View::kInfo:
      return in_info(player, pressed);
    case View::kSelect:
      return in_selection(player, pressed);
    case View::kShout:
      return in_shout(player, pressed);
    case View::kWorld:
      return in_world(player, pressed);
    default:
      return in_whisper(player, pressed);
  }
}

void Game::walk(int player) {
  Player& p = state_.players[player];
  std::array<WorldPos, kMaxSeats> others;
  std::size_t count = 0;
  for (const Player& other : state_.players) {
    if (&other != &p && other.room == p.room && !other.at_summit) others[count++] = other.motion.position;
  }
  step_player({state_.room_size, state_.rooms[p.room].obstacles, {others.data(), count}}, p.motion,
              p.held.direction());
}

void Game::in_world(int player, Buttons pressed) {
  Player& p = state_.players[player];
  walk(player);
  const int neighbour = pressed.any_of(kA | kB) ? near_member(player) : kNobody;
  if (pressed.any_of(kA) && neighbour != kNobody) p.notice_ends = state_.tick + kNoticeTicks;
  if (pressed.any_of(kA) && neighbour == kNobody && p.waiting_for == kNobody) {
    open_whisper(player);
    ++tally_.whispers;
  }
  if (pressed.any_of(kB) && p.waiting_for != kNobody) {
    cancel_request(player);
  } else if (pressed.any_of(kB) && neighbour != kNobody) {
    request_entry(player, state_.players[neighbour].whisper);
  }
  if (pressed.any_of(kSelect)) show(p.menus, Tab::kShout);
}

bool Game::switch_tab(int player, Buttons pressed) {
  Player& p = state_.players[player];
  if (!pressed.any_of(kLeft | kRight)) return false;
  const int step = pressed.any_of(kLeft) ? -1 : 1;
  const auto after = [step](Tab tab) { return static_cast<Tab>(wrapped(static_cast<int>(tab) + step, 3)); };
  const Tab next = after(p.menus.tab);
  show(p.menus, next == Tab::kMain && p.whisper == kNobody ? after(next) : next);
  return true;
}

void Game::in_shout(int player, Buttons pressed) {
  Player& p = state_.players[player];
  p.room_read = static_cast<int>(state_.rooms[p.room].messages.size());
  if (pressed.any_of(kSelect)) return show(p.menus, Tab::kMain);
  if (switch_tab(player, pressed)) return;
  p.motion = {p.motion.position};
  scroll(p.menus, pressed);
  if (!state_.may_vote(player)) return;
  const std::vector<int> candidates = state_.candidates_for(player);
  p.menus.candidate = wrapped(p.menus.candidate + static_cast<int>(pressed.any_of(kB)), candidates.size());
  if (pressed.any_of(kA)) vote(player, candidates[p.menus.candidate]);
}

void Game::in_info(int player, Buttons pressed) {
  Menus& menus = state_.players[player].menus;
  if (switch_tab(player, pressed)) return;
  if (pressed.any_of(kA | kSelect)) return show(menus, Tab::kMain);
  scroll(menus, pressed, -1);
}

void Game::in_selection(int player, Buttons pressed) {
  Player& p = state_.players[player];
  Room& room = state_.rooms[p.room];
  // Select closes the shout view behind this one, and the tick's other presses do nothing.
  if (pressed.any_of(kSelect)) return show(p.menus, Tab::kMain);
  p.motion = {p.motion.position};
  scroll(p.menus, pressed);
  if (room.committed) return;
  const std::vector<int> followers = state_.followers_in(p.room);
  if (!followers.empty()) room.cursor = wrapped(room.cursor + pressed.direction().x, followers.size());
  if (!followers.empty() && pressed.any_of(kA)) {
    const int other = followers[room.cursor];
    const bool chosen =
        std::erase(room.chosen, other) == 0 && std::ssize(room.chosen) < state_.quota(config_, p.room);
    if (chosen) room.chosen.push_back(other);
    state_.players[other].chosen = chosen;
  }
  room.committed = pressed.any_of(kB);
}

void Game::in_whisper(int player, Buttons pressed) {
  Player& p = state_.players[player];
  if (p.menus.picker) return in_picker(player, *p.menus.picker, pressed);
  if (p.menus.actions) return in_actions(player, *p.menus.actions, pressed);
  if (switch_tab(player, pressed)) return;
  scroll(p.menus, pressed);
  if (p.at_summit) return;
  if (pressed.any_of(kSelect)) return leave_whisper(player);
  if (pressed.any_of(kB)) p.menus.actions = MenuCursor{};
}

void Game::in_actions(int player, MenuCursor& cursor, Buttons pressed) {
  Player& p = state_.players[player];
  cursor = moved(cursor, pressed.direction().x, pressed.direction().y);
  const Item item = item_at(cursor);
  const bool runs = pressed.any_of(kA) && state_.is_available(player, item);
  if (runs || pressed.any_of(kSelect)) p.menus.actions.reset();
  if (!runs) return;
  int& cooldown_ends = p.item_cooldown_ends[static_cast<int>(item)];
  if (state_.tick < cooldown_ends) return;
  cooldown_ends = state_.tick + config_.cooldowns.items[static_cast<int>(item)];
  run(player, item);
}

void Game::in_picker(int player, Menus::Picker& picker, Buttons pressed) {
  Menus& menus = state_.players[player].menus;
  const std::vector<int> offers = whisper_of(player).offers_to(player, picker.swap);
  if (offers.empty() || pressed.any_of(kSelect)) return menus.picker.reset();
  picker.cursor = wrapped(picker.cursor + pressed.direction().x, offers.size());
  if (!pressed.any_of(kA)) return;
  exchange(player, offers[picker.cursor], picker.swap);
  menus.picker.reset();
}

void Game::vote(int player, int candidate) {
  const int room = state_.players[player].room;
  state_.players[player].vote = candidate;
  if (candidate == kNobody) return;
  tell(state_.rooms[room].messages, says::kVoted, {player, candidate});
  if (2 * std::ranges::count(state_.players, candidate, &Player::vote) <=
      std::ranges::count(state_.players, room, &Player::room))
    return;
  ++tally_.usurps;
  make_leader(candidate);
}

void Game::make_leader(int player) {
  Player& leader = state_.players[player];
  for (Player& other : state_.players) {
    if (other.room != leader.room) continue;
    if (std::exchange(other.leader, false) && other.whisper != kNobody)
      state_.whispers.at(other.whisper).lead_offer = kNobody;
    other.vote = kNobody;
  }
  leader.leader = true;
  Room& room = state_.rooms[leader.room];
  tell(room.messages, says::kNewLeader, {player});
  if (state_.phase != Phase::kSelect) return;
  leader.chosen = false;
  std::erase(room.chosen, player);
  leave_whisper(player);
  cancel_request(player);
}

}  // namespace crewpilot::persephone
