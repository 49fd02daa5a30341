#include "arena/persephone/state.h"

namespace crewpilot::persephone {

std::vector<int> Whisper::offers_to(int player, Swap swap) const {
  std::vector<int> others = offers[static_cast<int>(swap)];
  std::erase(others, player);
  return others;
}

View State::view_of(int player) const {
  const Player& p = players[player];
  if (is_intro(phase)) return static_cast<View>(static_cast<int>(View::kIntroRoster) + intro_page);
  if (phase == Phase::kExchange) return View::kExchange;
  if (p.menus.tab == Menus::Tab::kInfo) return View::kInfo;
  if (phase == Phase::kSelect && p.leader) return View::kSelect;
  if (p.menus.tab == Menus::Tab::kShout) return View::kShout;
  if (p.whisper == kNobody) return View::kWorld;
  return p.at_summit ? View::kSummit : View::kWhisper;
}

int State::leader_of(int room) const {
  const auto found =
      std::ranges::find_if(players, [&](const Player& p) { return p.leader && p.room == room; });
  return found != players.end() ? static_cast<int>(found - players.begin()) : kNobody;
}

std::vector<int> State::followers_in(int room) const {
  std::vector<int> followers;
  for (int i = 0; i < count(); ++i) {
    if (players[i].room == room && !players[i].leader) followers.push_back(i);
  }
  return followers;
}

bool State::may_vote(int player) const {
  return (phase == Phase::kPlaying || phase == Phase::kSelect) && !players[player].leader;
}

std::vector<int> State::candidates_for(int player) const {
  std::vector<int> candidates = followers_in(players[player].room);
  std::erase(candidates, player);
  candidates.insert(candidates.begin(), kNobody);
  candidates.push_back(player);
  return candidates;
}

int State::quota(const Config& config, int room) const {
  return std::min(config.rounds[round].psychopomps, static_cast<int>(followers_in(room).size()));
}

bool State::is_available(int player, Item item) const {
  const Whisper& whisper = whispers.at(players[player].whisper);
  const Swap swap = item < Item::kShowRole ? Swap::kColor : Swap::kRole;

  switch (item) {
    case Item::kColorOffer:
    case Item::kRoleOffer:
      return std::ranges::any_of(whisper.members, [&](int other) {
        return other != player && !players[player].knows[other].has_swapped(swap);
      });
    case Item::kColorWithdraw:
    case Item::kRoleWithdraw:
      return std::ranges::count(whisper.offers[static_cast<int>(swap)], player) > 0;
    case Item::kColorAccept:
    case Item::kRoleAccept:
      return !whisper.offers_to(player, swap).empty();
    case Item::kPass:
      return players[player].leader;
    case Item::kTake:
      return whisper.lead_offer != kNobody && whisper.lead_offer != player;
    case Item::kGrant:
      return !whisper.waiting.empty() && whisper.members.size() < kMaxWhisperMembers;
    default:
      return true;
  }
}

std::vector<int> State::playing(Role key) const {
  std::vector<int> holders;
  for (const Role role : {key, echo_of(key)}) {
    for (int i = 0; i < count(); ++i) {
      if (players[i].card.role == role) holders.push_back(i);
    }
    if (!holders.empty()) break;
  }
  return holders;
}

std::pair<int, int> State::key_pair(Team team) const {
  const Role key = team == Team::kShades ? Role::kHades : Role::kPersephone;
  for (const int first : playing(key)) {
    for (const int second : playing(partner_of(key))) {
      if (players[first].knows[second].has_swapped(Swap::kRole)) return {first, second};
    }
  }
  return {kNobody, kNobody};
}

bool State::qualifies(Team team) const { return key_pair(team).first != kNobody; }

}  // namespace crewpilot::persephone
