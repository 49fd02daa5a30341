#include "review/report/breakdowns.h"

#include "base/files.h"
#include "review/report/finding_words.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

using selfplay::Counts;
using selfplay::Profile;
using Tone = Breakdown::Tone;

constexpr std::size_t kMostBreakdownBars = 7, kMostPlaces = 5, kLongestLabel = 48;

double share_of(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(1, whole));
}

std::int64_t sum_of(const Counts& counts) {
  std::int64_t sum = 0;
  for (const auto& entry : counts) sum += entry.second;
  return sum;
}

// The largest first. Any beyond `most` are summed in one more.
template <class Label>
std::vector<Breakdown::Bar> bars_of(const Counts& counts, std::int64_t whole, Label&& label,
                                    Tone tone = Tone::kPlain, std::size_t most = kMostBreakdownBars) {
  std::vector<std::pair<std::string, std::int64_t>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second; });
  std::vector<Breakdown::Bar> bars;
  std::int64_t rest = 0;
  for (const auto& [key, count] : sorted) {
    if (bars.size() == most) rest += count;
    if (bars.size() < most)
      bars.push_back(
          {printable(label(key), kLongestLabel), std::to_string(count), share_of(count, whole), tone});
  }
  if (rest > 0) bars.push_back({"the rest", std::to_string(rest), share_of(rest, whole), tone});
  return bars;
}

std::string ending_words(const std::string& key) {
  static const std::map<std::string, std::string> kWords = {{"", "ending not known"},
                                                            {ending::kTasks, "tasks finished"},
                                                            {ending::kEjections, "killers ejected"},
                                                            {ending::kKills, "enough kills"},
                                                            {ending::kWrongEjection, "a wrong ejection"},
                                                            {ending::kTime, "time ran out"},
                                                            {ending::kAbsence, "a player was absent"}};
  return kWords.contains(key) ? kWords.at(key) : spaced(key);
}

Breakdown endings_of(const Profile& p) {
  Breakdown part{"How games ended"};
  constexpr std::array<std::pair<const char*, Tone>, 3> kResults = {
      {{"won", Tone::kGood}, {"lost", Tone::kBad}, {"drew", Tone::kPlain}}};
  for (std::size_t k = 0; k < kResults.size(); ++k) {
    const auto label = [&](const std::string& key) {
      return fmt::format("{}, {}", kResults[k].first, ending_words(key));
    };
    std::ranges::move(bars_of(p.endings[k], p.games, label, kResults[k].second),
                      std::back_inserter(part.bars));
  }
  return part;
}

Breakdown losses_of(const Profile& p) {
  Counts losses;
  for (const auto& [weakness, tally] : p.weaknesses) {
    if (tally.losses > 0) losses[words_for(weakness).phrase] = tally.losses;
  }
  return {"Why it lost", "", bars_of(losses, p.games - p.wins, std::identity(), Tone::kBad)};
}

Breakdown ejections_of(const Profile& p, Side role) {
  const std::int64_t times = sum_of(p.ejected_on);
  return {role == kTeams[0] ? "Ejected wrongly" : "Ejected rightly",
          fmt::format("in {} of {}{}", times, counted(p.seats, "seat"), times > 0 ? ", on" : ""),
          bars_of(p.ejected_on, times, selfplay::evidence_words, Tone::kBad)};
}

Breakdown votes_of(const Profile& p) {
  const std::int64_t all = p.votes.cast + p.skips + p.missed_votes;
  Breakdown part{"Votes", fmt::format("{} helped to eject an opponent, and {} a team-mate", p.ejections.right,
                                      p.ejections.cast - p.ejections.right)};
  for (const auto& [label, count, tone] : {std::tuple{"against an opponent", p.votes.right, Tone::kGood},
                                           {"against a team-mate", p.votes.cast - p.votes.right, Tone::kBad},
                                           {"skipped", p.skips, Tone::kPlain},
                                           {"missed", p.missed_votes, Tone::kBad}}) {
    if (count > 0) part.bars.push_back({label, std::to_string(count), share_of(count, all), tone});
  }
  return all > 0 ? part : Breakdown{};
}

Breakdown calls_of(const Profile& p) {
  return {"Meetings called", fmt::format("{} for a body, and {} by the button", p.reports, p.button_calls)};
}

Breakdown evidence_of(const Profile& p) {
  Breakdown part{"Right votes, by evidence"};
  std::vector<std::pair<std::string, selfplay::VoteTally>> sorted(p.votes_on.begin(), p.votes_on.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second.cast; });
  sorted.resize(std::min(sorted.size(), kMostBreakdownBars));
  for (const auto& [kind, tally] : sorted) {
    const double right = share_of(tally.right, tally.cast);
    part.bars.push_back({printable(selfplay::evidence_words(kind), kLongestLabel),
                         fmt::format("{} of {}", tally.right, tally.cast), right,
                         right >= 0.5 ? Tone::kGood : Tone::kBad});
  }
  return part;
}

Breakdown calibration_of(const Profile& p) {
  if (p.stated_votes() == 0) return {};
  Breakdown part{
      "Calibration",
      fmt::format("how often its suspect was guilty, by the chance that it gave; Brier score {:.3f}",
                  *p.brier_score())};
  for (const selfplay::ChanceBin& bin : p.chances) {
    if (bin.votes == 0) continue;
    part.bars.push_back({"said " + percent_of(bin.stated, 100 * bin.votes),
                         fmt::format("{} of {}", percent_of(bin.right, bin.votes), bin.votes),
                         share_of(bin.right, bin.votes)});
  }
  return part;
}

std::vector<Breakdown> kills_of(const selfplay::KillTally& kills, Side role) {
  const std::string noun = role == kTeams[0] ? "Deaths" : "Kills";
  const auto player = [](const std::string& name) { return name.empty() ? "others" : name; };
  Breakdown when{noun + ": when"};
  for (int k = 0; k < selfplay::KillTally::kPeriods; ++k) {
    if (kills.periods[k] == 0) continue;
    const auto clock = [](int period) {
      return clock_text(period * selfplay::KillTally::kPeriodSeconds * kTicksPerSecond);
    };
    when.bars.push_back({k + 1 < selfplay::KillTally::kPeriods
                             ? fmt::format("{} to {}", clock(k), clock(k + 1))
                             : "after " + clock(k),
                         std::to_string(kills.periods[k]), share_of(kills.periods[k], kills.count)});
  }
  return {
      {noun + ": who saw",
       fmt::format("{} of {} were seen{}", kills.seen, kills.count, kills.seen > 0 ? ", by" : ""),
       bars_of(kills.witnesses, sum_of(kills.witnesses), player, Tone::kPlain, kMostPlaces)},
      {noun + ": where", "", bars_of(kills.rooms, kills.count, std::identity(), Tone::kPlain, kMostPlaces)},
      when};
}

Breakdown time_of(const Profile& p) {
  static const std::map<std::string, std::string> kWords = {
      {activity::kWorking, "doing tasks"},
      {activity::kWalking, "walking to tasks"},
      {activity::kStanding, "standing, with tasks left"},
      {activity::kDone, "with no task left"},
      {activity::kCooling, "waiting to be able to kill"},
      {activity::kHunting, "free to kill"},
      {activity::kOut, "ejected"}};
  const std::int64_t whole = sum_of(p.time);
  Breakdown part{"Where its time went", "", bars_of(p.time, whole, [](const std::string& key) {
                   return kWords.contains(key) ? kWords.at(key) : key;
                 })};
  for (Breakdown::Bar& bar : part.bars) bar.value = fmt::format("{:.0f}%", 100 * bar.share);
  return part;
}

ProfileSheet sheet_of(const GameDefinition& game, const selfplay::Profiles::Key& who, const Profile& p) {
  const Side role = who.first;
  ProfileSheet sheet{&p,
                     role,
                     printable(who.second),
                     fmt::format("won {} of {}", p.wins, counted(p.games, "game")),
                     {endings_of(p)}};
  if (game.results.has_votes) {
    sheet.parts.insert(sheet.parts.end(), {losses_of(p), ejections_of(p, role), calls_of(p), votes_of(p),
                                           evidence_of(p), calibration_of(p)});
    if (p.kills.count > 0) std::ranges::move(kills_of(p.kills, role), std::back_inserter(sheet.parts));
  }
  sheet.parts.push_back(time_of(p));
  std::erase_if(sheet.parts, [](const Breakdown& part) { return part.note.empty() && part.bars.empty(); });
  return sheet;
}

}  // namespace

std::vector<ProfileSheet> profile_sheets(const selfplay::Summary& summary) {
  std::vector<const decltype(summary.profiles.by_player)::value_type*> shown;
  shown.reserve(summary.profiles.by_player.size());
  for (const auto& entry : summary.profiles.by_player) shown.push_back(&entry);
  std::ranges::stable_sort(shown, std::greater(), [](const auto* entry) { return entry->second.games; });
  shown.resize(std::min(shown.size(), kMostSheets));
  std::ranges::sort(shown, {},
                    [](const auto* entry) { return std::tie(entry->first.second, entry->first.first); });
  std::vector<ProfileSheet> sheets;
  sheets.reserve(shown.size());
  for (const auto* entry : shown) sheets.push_back(sheet_of(*summary.game, entry->first, entry->second));
  return sheets;
}

}  // namespace crewpilot::review
