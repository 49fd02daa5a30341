#include "selfplay/analysis/faults.h"

#include "selfplay/results/account_keeper.h"

namespace crewpilot::selfplay {
namespace {

using Meeting = Account::Meeting;
using Vote = Account::Vote;

constexpr Side kHunted = kTeams[0], kHunters = kTeams[1];

// The first of `deeds` by `doer`, before that frame, that `witness` saw. Null if there is none.
const Account::Deed* seen_by(const std::vector<Account::Deed>& deeds, int witness, int doer, int frame) {
  const auto found = std::ranges::find_if(deeds, [&](const Account::Deed& deed) {
    return deed.seat == doer && deed.frame <= frame && std::ranges::count(deed.witnesses, witness) > 0;
  });
  return found == deeds.end() ? nullptr : &*found;
}

// The first of `deeds` by the ejected player that was seen by someone who then voted against them.
const Account::Deed* deed_that_told(const Account& account, const std::vector<Account::Deed>& deeds,
                                    const Meeting& last) {
  for (const Meeting& meeting : account.meetings) {
    for (const Vote& vote : meeting.votes) {
      const Account::Deed* deed = seen_by(deeds, vote.seat, last.ejected, meeting.frame);
      if (vote.target == last.ejected && deed != nullptr) return deed;
    }
    if (&meeting == &last) break;
  }
  return nullptr;
}

Weakness wrong_vote_kind(const Vote& vote) {
  if (vote.stage == "tactical") return Weakness::kGuessesWrong;
  return is_hearsay(vote.evidence) ? Weakness::kVotesOnRumour : Weakness::kVotesOnWeakEvidence;
}

class FaultFinder {
 public:
  explicit FaultFinder(const GameRecord& game) : game_(game), account_(*game.account) {}

  std::vector<Fault> find() {
    for (int seat = 0; seat < std::ssize(game_.seats); ++seat) {
      if (is(kHunted, seat)) note_pace(seat);
      if (is(kHunters, seat)) note_hunting(seat);
    }
    for (const Account::Deed& kill : account_.kills) note_kill(kill);
    for (const Meeting& meeting : account_.meetings) {
      if (meeting.ejected >= 0) note_ejection(meeting);
      for (const Vote& vote : meeting.votes) note_vote(meeting, vote);
    }
    return std::move(faults_);
  }

 private:
  [[nodiscard]] bool is(Side team, int seat) const { return seat >= 0 && game_.seats[seat].role == team; }

  [[nodiscard]] std::string name(int seat) const {
    const bool is_named = seat >= 0 && !account_.players.empty() && !account_.players[seat].empty();
    return is_named ? account_.players[seat] : seat < 0 ? "someone" : fmt::format("seat {}", seat);
  }

  [[nodiscard]] double time(const char* activity, int seat) const {
    const auto found = account_.time.find(activity);
    return found == account_.time.end() ? 0 : found->second[seat];
  }

  [[nodiscard]] std::string story_of(const Account::Deed& deed) const {
    std::vector<std::string> witnesses;
    witnesses.reserve(deed.witnesses.size());
    for (const int witness : deed.witnesses) witnesses.push_back(name(witness));
    return fmt::format(
        "{} {}{}{}, {}", name(deed.seat), deed.victim < 0 ? "vents" : "kills " + name(deed.victim),
        deed.room.empty() ? "" : " in ", deed.room,
        witnesses.empty() ? "unseen" : fmt::format("in view of {}", fmt::join(witnesses, " and ")));
  }

  [[nodiscard]] double wasted_by(int seat) const {
    return time(activity::kStanding, seat) + time(activity::kDetours, seat);
  }

  // Even a good player loses some time, to bodies, the button and corners, and one seat may lose much. So the
  // share is taken over all the seats that the player has.
  void note_pace(int seat) {
    constexpr double kUsualWaste = 0.15, kLeastWaste = 0.25, kLivesForAllTheTime = 6;
    double wasted = 0;
    double used = 0;
    for (int other = 0; other < std::ssize(game_.seats); ++other) {
      if (game_.seats[other].player() != game_.seats[seat].player()) continue;
      wasted += wasted_by(other);
      used += time(activity::kWorking, other) + time(activity::kWalking, other);
    }
    const double share = wasted / std::max(1.0, wasted + used);
    if (share < kLeastWaste || account_.tasks_left.empty()) return;
    const int left = account_.tasks_left[seat];
    faults_.push_back(
        {Weakness::kDawdles, seat, left > 0 ? kLivesForAllTheTime * (share - kUsualWaste) : 0, account_.end,
         fmt::format("{} still has {} task{} at the end, after {:.0f} s of standing and detours", name(seat),
                     left, left == 1 ? "" : "s", wasted_by(seat) / kTicksPerSecond)});
  }

  void note_hunting(int seat) {
    const double ticks = time(activity::kHunting, seat);
    if (account_.cooldown == 0 || ticks < account_.cooldown) return;
    faults_.push_back({Weakness::kSlowToKill, seat, ticks / account_.cooldown, account_.end,
                       fmt::format("{} has been free to kill for {:.0f} s in all by the end", name(seat),
                                   ticks / kTicksPerSecond)});
  }

  void note_kill(const Account::Deed& kill) {
    constexpr double kUnseen = 0.6, kSeen = 0.7;
    if (kill.witnesses.empty() && is(kHunted, kill.victim))
      faults_.push_back({Weakness::kKilledUnseen, kill.victim, kUnseen, kill.frame, story_of(kill)});
    // Nobody can tell of a kill that ends the game.
    const bool could_tell = !account_.meetings.empty() && account_.meetings.back().frame >= kill.frame;
    if (!kill.witnesses.empty() && could_tell && is(kHunters, kill.seat))
      faults_.push_back({Weakness::kKillsBeforeWitnesses, kill.seat, kSeen, kill.frame, story_of(kill)});
  }

  void note_ejection(const Meeting& meeting) {
    constexpr double kInnocent = 0.9, kKiller = 2;
    const std::string kind = ejection_evidence(game_, meeting);
    Fault fault{Weakness::kEjectedInnocent, meeting.ejected, kInnocent, meeting.end,
                fmt::format("{} is voted out{}{}", name(meeting.ejected), kind.empty() ? "" : " on ",
                            kind.empty() ? "" : evidence_words(kind))};
    if (is(kHunters, meeting.ejected)) {
      fault.weight =
          kKiller + (account_.cooldown > 0 ? time(activity::kOut, fault.seat) / account_.cooldown : 0);
      fault.weakness = kind == evidence::kSawKill    ? Weakness::kKillsBeforeWitnesses
                       : kind == evidence::kSawVent  ? Weakness::kVentsInView
                       : kind == evidence::kNearBody ? Weakness::kSeenByBody
                       : kind == evidence::kFakeTask || kind == "faked_again" ? Weakness::kFakesTasks
                                                                              : Weakness::kSuspected;
      const Account::Deed* deed =
          deed_that_told(account_, kind == evidence::kSawVent ? account_.vents : account_.kills, meeting);
      if (deed != nullptr)
        std::tie(fault.frame, fault.text) =
            std::pair(deed->frame, story_of(*deed) + ", and is later voted out");
    }
    faults_.push_back(std::move(fault));
  }

  void note_vote(const Meeting& meeting, const Vote& vote) {
    constexpr double kMissed = 0.7;
    if (vote.target == Account::kNobody)
      faults_.push_back({Weakness::kMissesVotes, vote.seat, kMissed, meeting.end,
                         name(vote.seat) + " does not vote in time"});
    if (!is(kHunted, vote.seat)) return;
    const bool is_wrong = is(kHunted, vote.target);
    if (is_wrong) note_wrong_vote(meeting, vote);
    if (is(kHunters, vote.target) || is(kHunters, meeting.ejected)) return;
    const std::size_t before = faults_.size();
    note_escape(meeting, vote);
    // If a killer got away because the vote went elsewhere, the fault is in whatever drew it there.
    if (is_wrong && faults_.size() > before) faults_.back().weakness = wrong_vote_kind(vote);
  }

  void note_wrong_vote(const Meeting& meeting, const Vote& vote) {
    constexpr double kEjects = 1, kWasted = 0.65, kGuess = 0.5;
    const bool is_guess = wrong_vote_kind(vote) == Weakness::kGuessesWrong;
    const bool ejects = meeting.ejected == vote.target;
    if (is_guess && !ejects) return;
    faults_.push_back(
        {wrong_vote_kind(vote), vote.seat,
         is_guess ? kGuess
         : ejects ? kEjects
                  : kWasted,
         vote.frame,
         fmt::format("{} votes against {}, who is innocent{}, on {}", name(vote.seat), name(vote.target),
                     ejects ? " and is ejected" : "", evidence_words(vote.evidence))});
  }

  // The vote is against no killer, and the meeting ejects none.
  void note_escape(const Meeting& meeting, const Vote& vote) {
    constexpr double kSpares = 1.5, kIgnores = 0.62;
    for (const Vote& other : meeting.votes) {
      // Those who vote are those who are alive.
      if (seen_by(account_.kills, vote.seat, other.seat, meeting.frame) == nullptr) continue;
      // A witness in a crowd may not have been able to tell who did it.
      if (vote.suspect >= 0 && vote.suspect != other.seat) continue;
      faults_.push_back({Weakness::kSparesKiller, vote.seat,
                         vote.chance >= 50 || vote.stage.empty() ? kSpares : kIgnores, vote.frame,
                         fmt::format("{} had a kill by {} in view, and does not vote against them",
                                     name(vote.seat), name(other.seat))});
      return;
    }
    const auto witness = std::ranges::find_if(meeting.votes, [&](const Vote& other) {
      return is(kHunters, other.target) &&
             (other.evidence == evidence::kSawKill || other.evidence == evidence::kSawVent);
    });
    if (witness == meeting.votes.end() || vote.target != Account::kSkip) return;
    faults_.push_back({Weakness::kIgnoresWitness, vote.seat, kIgnores, vote.frame,
                       fmt::format("{} skips, though {} has proof against {}, who stays", name(vote.seat),
                                   name(witness->seat), name(witness->target))});
  }

  const GameRecord& game_;
  const Account& account_;
  std::vector<Fault> faults_;
};

}  // namespace

const WeaknessWords& words_for(Weakness weakness) {
  static constexpr std::array<WeaknessWords, static_cast<int>(Weakness::kNone) + 1> kWords = {{
      {"dawdles", "dawdles over its tasks"},
      {"votes_on_rumour", "votes against the innocent on rumour"},
      {"votes_on_weak_evidence", "votes against the innocent on weak evidence"},
      {"guesses_wrong", "guesses wrong when it has to vote"},
      {"spares_killer", "spares a killer that it saw"},
      {"ignores_witness", "does not back a witness"},
      {"ejected_innocent", "is voted out though innocent"},
      {"killed_unseen", "is killed with nobody watching"},
      {"kills_before_witnesses", "kills in front of witnesses"},
      {"vents_in_view", "is seen venting"},
      {"fakes_tasks", "is caught faking tasks"},
      {"seen_by_body", "is seen beside bodies"},
      {"suspected", "is voted out on suspicion"},
      {"slow_to_kill", "dawdles when it is free to kill"},
      {"misses_votes", "does not vote in time"},
      {"none", "shows no fault"},
  }};
  return kWords[static_cast<int>(weakness)];
}

std::vector<Fault> faults_in(const GameRecord& game) { return FaultFinder(game).find(); }

// Hearsay against a killer has a source, so the source is named. Against anyone else it is the hearsay itself
// that went wrong.
std::string ejection_evidence(const GameRecord& game, const Account::Meeting& meeting) {
  const Account& account = *game.account;
  if (deed_that_told(account, account.kills, meeting) != nullptr) return evidence::kSawKill;
  if (deed_that_told(account, account.vents, meeting) != nullptr) return evidence::kSawVent;
  const bool is_killer = game.seats[meeting.ejected].role == kHunters;
  std::map<std::string, double> counts;
  for (const Vote& vote : meeting.votes) {
    if (vote.target != meeting.ejected || vote.evidence.empty()) continue;
    const bool is_told = is_hearsay(vote.evidence);
    counts[is_told ? evidence::kHearsay : vote.evidence] += is_told && is_killer ? 0.01 : 1;
  }
  const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return most == counts.end() ? "" : most->first;
}

std::string evidence_words(const std::string& kind) {
  static const std::map<std::string, std::string> kWords = {{"", "no known evidence"},
                                                            {evidence::kSawKill, "a kill that was seen"},
                                                            {evidence::kSawVent, "a vent that was seen"},
                                                            {evidence::kNearBody, "being near a body"},
                                                            {"opportunity", "having had the chance"},
                                                            {evidence::kFakeTask, "a faked task"},
                                                            {"faked_again", "tasks faked again"},
                                                            {"impossible_claim", "an impossible claim"},
                                                            {"witness", "another's claim to have seen it"},
                                                            {"second_witness", "two witnesses' word"},
                                                            {"reason", "another's reasons"},
                                                            {"stock", "a stock bot's word"},
                                                            {"vote", "others' votes"},
                                                            {"echo", "a repeated accusation"}};
  if (const auto found = kWords.find(kind); found != kWords.end()) return found->second;
  std::string words = kind;
  std::ranges::replace(words, '_', ' ');
  return words;
}

}  // namespace crewpilot::selfplay
