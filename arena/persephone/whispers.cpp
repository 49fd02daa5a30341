// Opening, entering and leaving whispers, and what their members do. Game is declared in game.h.
#include <algorithm>

#include "arena/persephone/game.h"

namespace crewpilot::persephone {

void Game::tell(std::vector<ChatMessage>& messages, std::string_view line, std::vector<int> players) const {
  std::string text(line);
  for (std::size_t k = 0; line.ends_with(": ") && k < players.size(); ++k)
    text.append(k > 0 ? ", " : "").push_back(says::kSprite);
  messages.push_back({kNobody, std::move(text), std::move(players), state_.tick});
}

int Game::near_member(int player) const {
  const Player& p = state_.players[player];
  for (int index = 0; index < state_.count(); ++index) {
    const Player& other = state_.players[index];
    if (other.whisper != kNobody && other.room == p.room && !other.at_summit &&
        in_range(other.motion.position, p.motion.position, kNearRange))
      return index;
  }
  return kNobody;
}

int Game::open_whisper(int player) {
  seat_in(player, whispers_opened_);
  return whispers_opened_++;
}

void Game::seat_in(int player, int whisper) {
  cancel_request(player);
  Player& p = state_.players[player];
  Whisper& joined = state_.whispers[whisper];
  joined.members.push_back(player);
  p.whisper = whisper;
  p.whisper_since = static_cast<int>(joined.messages.size());
  p.motion = {p.motion.position};
}

void Game::request_entry(int player, int whisper) {
  Whisper& wanted = state_.whispers.at(whisper);
  if (wanted.members.size() >= kMaxWhisperMembers) return;
  wanted.waiting.push_back(player);
  state_.players[player].waiting_for = whisper;
  state_.players[player].request_ends = state_.tick + kEntryRequestTicks;
  tell(wanted.messages, says::kRequestsEntry, {player});
}

void Game::cancel_request(int player) {
  const int whisper = std::exchange(state_.players[player].waiting_for, kNobody);
  if (whisper != kNobody) std::erase(state_.whispers.at(whisper).waiting, player);
}

void Game::leave_whisper(int player) {
  Player& p = state_.players[player];
  if (p.whisper == kNobody) return;
  Whisper& whisper = whisper_of(player);
  std::erase(whisper.members, player);
  for (std::vector<int>& offers : whisper.offers) std::erase(offers, player);
  if (whisper.lead_offer == player) whisper.lead_offer = kNobody;
  tell(whisper.messages, says::kLeft, {player});
  if (whisper.members.empty()) {
    for (const int other : whisper.waiting) state_.players[other].waiting_for = kNobody;
    state_.whispers.erase(p.whisper);
  }
  p.whisper = kNobody;
  p.menus = {.tab = p.menus.tab};
}

void Game::run(int player, Item item) {
  Whisper& whisper = whisper_of(player);
  const Swap swap = item < Item::kShowRole ? Swap::kColor : Swap::kRole;
  switch (item) {
    case Item::kColorOffer:
    case Item::kRoleOffer:
      return offer(player, swap);
    case Item::kColorWithdraw:
    case Item::kRoleWithdraw:
      std::erase(whisper.offers_of(swap), player);
      return tell(whisper.messages, says::kWithdrew[static_cast<int>(swap)], {player});
    case Item::kColorAccept:
    case Item::kRoleAccept:
      state_.players[player].menus.picker = {swap};
      return;
    case Item::kShowRole:
      for (const int other : whisper.members) state_.players[other].knows[player].shown = true;
      return tell(whisper.messages, says::kShowedRole, {player});
    case Item::kPass:
      whisper.lead_offer = player;
      return tell(whisper.messages, says::kOfferedLead, {player});
    case Item::kTake:
      tell(whisper.messages, says::kTookLead, {player, whisper.lead_offer});
      return make_leader(player);
    case Item::kGrant:
      return grant_entry(player);
    case Item::kExit:
      return leave_whisper(player);
  }
}

void Game::offer(int player, Swap swap) {
  Whisper& whisper = whisper_of(player);
  std::vector<int> fresh = whisper.offers_to(player, swap);
  std::erase_if(fresh, [&](int other) { return state_.players[player].knows[other].has_swapped(swap); });
  if (fresh.size() == 1) return exchange(player, fresh.front(), swap);
  std::vector<int>& offers = whisper.offers_of(swap);
  if (std::ranges::count(offers, player) == 0) offers.push_back(player);
  tell(whisper.messages, says::kOffered[static_cast<int>(swap)], {player});
}

void Game::exchange(int player, int other, Swap swap) {
  Whisper& whisper = whisper_of(player);
  for (const auto& [a, b] : {std::pair{player, other}, {other, player}}) {
    state_.players[a].knows[b].swapped[static_cast<int>(swap)] = true;
    std::erase(whisper.offers_of(swap), a);
  }
  ++(swap == Swap::kColor ? tally_.color_swaps : tally_.role_swaps);
  tell(whisper.messages, says::kSwapped[static_cast<int>(swap)], whisper.members);
}

void Game::grant_entry(int player) {
  Whisper& whisper = whisper_of(player);
  const int client = whisper.waiting.front();
  seat_in(client, state_.players[player].whisper);
  whisper.offers = {};
  ++tally_.admissions;
  tell(whisper.messages, says::kGranted, {player, client});
}

}  // namespace crewpilot::persephone
