#include "selfplay/analysis/profile.h"

namespace crewpilot::selfplay {
namespace {

int frame_in_log(const Account& account, int seat, int frame) {
  std::int64_t missed = 0;
  for (const Account::Absence& gap : account.absences) {
    if (gap.seat == seat) missed += std::max(0, std::min(gap.to, frame + 1) - gap.from);
  }
  return static_cast<int>(std::max<std::int64_t>(0, frame - missed));
}

void keep_moment(const GameRecord& game, const Fault& fault, double weight, std::vector<Moment>& moments) {
  const std::string key = game.key();
  const auto place = std::ranges::find_if(moments, [&](const Moment& other) {
    return std::tie(other.weight, game.seed, key) < std::tie(weight, other.seed, other.game);
  });
  if (place == moments.end() && moments.size() == WeaknessTally::kMomentsKept) return;
  const Account& account = *game.account;
  moments.insert(place, {weight, key, game.seed, fault.seat, frame_in_log(account, fault.seat, fault.frame),
                         std::max(0, fault.frame - account.start) / kTicksPerSecond, fault.text, game.seats});
  if (moments.size() > WeaknessTally::kMomentsKept) moments.pop_back();
}

// One game, as it went for one player in one role.
class PlayersGame {
 public:
  PlayersGame(const GameRecord& game, const std::vector<int>& seats, Profile& profile)
      : game_(game),
        account_(*game.account),
        seats_(seats),
        profile_(profile),
        team_(*game.seats[seats[0]].role) {}

  void add(const std::vector<Fault>& faults) {
    const bool won = std::ranges::any_of(seats_, [&](int seat) { return game_.seats[seat].won; });
    profile_.add(won);
    ++profile_.endings[won ? 0 : game_.outcome == kDraw ? 2 : 1][account_.ending];
    profile_.seats += std::ssize(seats_);
    add_faults(faults, won);
    for (const Account::Meeting& meeting : account_.meetings) add_meeting(meeting);
    for (const Account::Deed& kill : account_.kills) {
      if (has(kill.seat) || has(kill.victim)) add_kill(kill);
    }
    for (const auto& [activity, ticks] : account_.time) {
      for (const int seat : seats_) {
        if (ticks[seat] > 0) profile_.time[activity] += ticks[seat];
      }
    }
  }

 private:
  [[nodiscard]] bool has(int seat) const { return std::ranges::count(seats_, seat) > 0; }
  [[nodiscard]] bool is_opponent(int seat) const { return game_.seats[seat].role == Side(1 - team_.index); }

  // A loss is blamed on the weakness that weighed most in any one seat. Between equals, on the commoner.
  void add_faults(const std::vector<Fault>& faults, bool won) {
    constexpr double kTieBreak = 1e-3;
    struct Charge {
      std::map<int, double> by_seat;
      const Fault* heaviest = nullptr;
    };
    std::map<Weakness, Charge> charges;
    for (const Fault& fault : faults) {
      if (!has(fault.seat)) continue;
      Charge& charge = charges[fault.weakness];
      charge.by_seat[fault.seat] += fault.weight;
      if (charge.heaviest == nullptr || fault.weight > charge.heaviest->weight) charge.heaviest = &fault;
    }
    const Fault no_fault{.seat = seats_[0],
                         .frame = account_.end,
                         .text = game_.outcome == kDraw ? "the game is drawn" : "the game is lost"};
    const Fault* blamed = &no_fault;
    double most = 0;
    for (const auto& [weakness, charge] : charges) {
      profile_.weaknesses[weakness].shown.add(won);
      double weight = 0;
      for (const auto& entry : charge.by_seat) weight = std::max(weight, entry.second);
      const bool counts = weight >= kLeastBlamedWeight && account_.ending != ending::kAbsence;
      weight += kTieBreak * static_cast<double>(charge.by_seat.size());
      if (counts && weight > most) std::tie(blamed, most) = std::pair(charge.heaviest, weight);
    }
    if (won) return;
    WeaknessTally& tally = profile_.weaknesses[blamed->weakness];
    ++tally.losses;
    // Of losses with no fault, the quickest is the most telling.
    keep_moment(game_, *blamed, blamed == &no_fault ? account_.start - account_.end : most, tally.moments);
  }

  void add_meeting(const Account::Meeting& meeting) {
    if (has(meeting.caller)) ++(meeting.body >= 0 ? profile_.reports : profile_.button_calls);
    if (has(meeting.ejected)) ++profile_.ejected_on[ejection_evidence(game_, meeting)];
    for (const Account::Vote& vote : meeting.votes) {
      if (!has(vote.seat)) continue;
      if (vote.suspect >= 0) add_chance(vote.chance, is_opponent(vote.suspect));
      if (vote.target < 0) {
        ++(vote.target == Account::kSkip ? profile_.skips : profile_.missed_votes);
        continue;
      }
      const auto count_in = [&](VoteTally& tally) {
        ++tally.cast;
        tally.right += is_opponent(vote.target) ? 1 : 0;
      };
      count_in(profile_.votes);
      if (team_ == kTeams[0]) count_in(profile_.votes_on[vote.evidence]);
      if (vote.target == meeting.ejected) count_in(profile_.ejections);
    }
  }

  void add_chance(int percent, bool is_right) {
    ChanceBin& bin = profile_.chances[std::min(percent, 99) / ChanceBin::kWidth];
    ++bin.votes;
    bin.stated += percent;
    bin.right += is_right ? 1 : 0;
    const int error = is_right ? 100 - percent : percent;
    profile_.squared_error += error * error;
  }

  void add_kill(const Account::Deed& kill) {
    KillTally& tally = profile_.kills;
    ++tally.count;
    tally.seen += kill.witnesses.empty() ? 0 : 1;
    if (!kill.room.empty()) ++tally.rooms[kill.room];
    for (const int witness : kill.witnesses) ++tally.witnesses[game_.seats[witness].player()];
    const int period = (kill.frame - account_.start) / (KillTally::kPeriodSeconds * kTicksPerSecond);
    ++tally.periods[std::clamp(period, 0, KillTally::kPeriods - 1)];
  }

  const GameRecord& game_;
  const Account& account_;
  const std::vector<int>& seats_;
  Profile& profile_;
  Side team_;
};

}  // namespace

std::int64_t Profile::stated_votes() const {
  std::int64_t count = 0;
  for (const ChanceBin& bin : chances) count += bin.votes;
  return count;
}

std::optional<double> Profile::brier_score() const {
  if (stated_votes() == 0) return std::nullopt;
  return static_cast<double>(squared_error) / 1e4 / static_cast<double>(stated_votes());
}

void Profiles::add(const GameRecord& game) {
  if (!game.account) return;
  ++games;
  std::map<Key, std::vector<int>> seats;
  for (int slot = 0; slot < std::ssize(game.seats); ++slot) {
    const SeatRecord& seat = game.seats[slot];
    if (seat.role && !seat.player().empty()) seats[{*seat.role, seat.player()}].push_back(slot);
  }
  const std::vector<Fault> faults = faults_in(game);
  for (const auto& [key, slots] : seats) PlayersGame(game, slots, by_player[key]).add(faults);
}

}  // namespace crewpilot::selfplay
