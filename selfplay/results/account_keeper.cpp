#include "selfplay/results/account_keeper.h"

#include <numbers>
#include <sstream>

#include "record/tick.h"

namespace crewpilot::selfplay {
namespace {

// Proof is always chief. A bot's other evidence is chief if it outweighs the hearsay, and at least doubles
// the odds. Weaker evidence is chief only if nobody had said anything. `told` is the true state's answer.
std::string chief_evidence(const record::Mind& mind, const std::string& suspect, const std::string& told) {
  std::array<std::map<std::string, double>, 2> weights;  // Its own and hearsay, by kind.
  std::array<double, 2> totals{};
  for (const record::Evidence& item : mind.evidence) {
    if (item.who != suspect || item.weight <= 0) continue;
    if (item.kind == evidence::kSawKill || item.kind == evidence::kSawVent) return item.kind;
    const int source = is_hearsay(item.kind) ? 1 : 0;
    weights[source][item.kind] += item.weight;
    totals[source] += item.weight;
  }
  const bool has_heard = totals[1] > 0 || is_hearsay(told);
  const bool is_own = !has_heard || totals[0] >= std::max(totals[1], std::numbers::ln2);
  const std::map<std::string, double>& chosen = weights[is_own ? 0 : 1];
  const auto most = std::ranges::max_element(chosen, {}, [](const auto& entry) { return entry.second; });
  return most == chosen.end() ? told : most->first;
}

bool says_faked(std::string text, const std::string& player) {
  std::ranges::transform(text, text.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  std::istringstream sentences(text);
  for (std::string sentence; std::getline(sentences, sentence, '.');) {
    if (sentence.find("fak") != std::string::npos && sentence.find(player) != std::string::npos) return true;
  }
  return false;
}

}  // namespace

bool is_hearsay(std::string_view kind) {
  constexpr std::string_view kKinds[] = {
      evidence::kHearsay, "witness", "second_witness", "reason", "rumour", "stock", "vouch", "vote", "echo"};
  return std::ranges::count(kKinds, kind) > 0;
}

void add_beliefs(const record::Mind& mind, const std::vector<std::string>& players, Side team,
                 Account::Vote& vote) {
  vote.stage = mind.stage;
  if (mind.stage.empty() || team != kTeams[0] || vote.target >= std::ssize(players)) return;
  double chance = 0;
  vote.suspect = std::max(vote.target, Account::kNobody);
  for (const auto& [name, value] : mind.suspicions) {
    const auto seat = static_cast<int>(std::ranges::find(players, name) - players.begin());
    const bool is_candidate = seat < std::ssize(players) && std::ranges::count(mind.dead, name) == 0;
    if (vote.target >= 0 ? seat != vote.target : !is_candidate || value <= chance) continue;
    vote.suspect = seat;
    chance = value;
  }
  vote.chance = chance > 0 ? static_cast<int>(std::lround(100 * std::min(chance, 1.0))) : 0;
  if (vote.target >= 0) vote.evidence = chief_evidence(mind, players[vote.target], vote.evidence);
}

void add_claims(Account& account) {
  for (Account::Meeting& meeting : account.meetings) {
    for (Account::Vote& vote : meeting.votes) {
      if (vote.target < 0 || !vote.stage.empty() || !(vote.evidence.empty() || is_hearsay(vote.evidence)))
        continue;
      for (const Account::Remark& remark : meeting.chat) {
        if (remark.seat == vote.seat && says_faked(remark.text, account.players[vote.target]))
          vote.evidence = evidence::kFakeTask;
      }
    }
  }
}

AccountKeeper::AccountKeeper(const Simulation& simulation)
    : simulation_(simulation), seats_(simulation.truth().players.size()) {}

AccountKeeper::~AccountKeeper() = default;

void AccountKeeper::note(const std::function<const Bot&(int seat)>& bot_in) {
  const Truth& truth = simulation_.truth();
  if (truth.in_play && !start_) start_ = frames_;
  ++frames_;
  for (std::size_t slot = 0; slot < seats_.size(); ++slot) {
    Seat& seat = seats_[slot];
    const WorldPos here = truth.players[slot].position;
    if (truth.in_play) ++(here == seat.position ? seat.still : seat.moving);
    seat.position = here;
  }
  const Account* account = simulation_.account();
  if (account == nullptr || account->meetings.empty()) return;
  if (meeting_ != account->meetings.size() - 1) next_vote_ = 0;
  meeting_ = account->meetings.size() - 1;
  const std::vector<Account::Vote>& votes = account->meetings.back().votes;
  for (; next_vote_ < votes.size(); ++next_vote_)
    bot_in(votes[next_vote_].seat).describe_mind(minds_.emplace_back());
}

Account AccountKeeper::account(const std::vector<Side>& teams) const {
  Account account = simulation_.account() != nullptr ? *simulation_.account() : Account{};
  auto mind = minds_.begin();
  for (Account::Meeting& meeting : account.meetings) {
    for (Account::Vote& vote : meeting.votes) add_beliefs(*mind++, account.players, teams[vote.seat], vote);
  }
  add_claims(account);
  for (Account::Meeting& meeting : account.meetings) meeting.chat.clear();
  if (!account.time.empty()) return account;
  account.end = std::max(0, frames_ - 1);
  account.start = start_.value_or(account.end);
  for (const Seat& seat : seats_) {
    account.time[activity::kMoving].push_back(seat.moving);
    account.time[activity::kStill].push_back(seat.still);
    account.time[activity::kWaiting].push_back(frames_ - account.start - seat.moving - seat.still);
  }
  return account;
}

}  // namespace crewpilot::selfplay
