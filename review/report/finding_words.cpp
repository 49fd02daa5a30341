#include "review/report/finding_words.h"

#include "base/files.h"
#include "review/report/breakdowns.h"

namespace crewpilot::review {

std::vector<selfplay::Finding> leading_findings(const selfplay::Summary& summary) {
  constexpr std::size_t kMostFindings = 5;
  constexpr int kMostEach = 2;
  std::vector<selfplay::Finding> leading;
  for (const selfplay::Finding& finding : findings_in(summary.profiles)) {
    if (leading.size() < kMostFindings &&
        std::ranges::count(leading, finding.profile, &selfplay::Finding::profile) < kMostEach)
      leading.push_back(finding);
  }
  return leading;
}

FindingWords words_of(const GameDefinition& game, const selfplay::Finding& finding) {
  const selfplay::WinCount with = finding.tally->shown;
  const selfplay::WinCount without = finding.without();
  const std::string games = counted(finding.profile->games, "game");
  FindingWords words{fmt::format("{}, as {}, {}", printable(finding.player), game.role(finding.role),
                                 words_for(finding.weakness).phrase)};
  if (finding.stands_out) {
    words.cost = fmt::format("It cost about {:.0f} of {}.", *finding.cost.mean, games);
    words.basis = fmt::format(
        "That many more were lost this way than the others in the role would lose (95%: {:.0f} to {:.0f}).",
        finding.cost.interval->low, finding.cost.interval->high);
  } else {
    words.cost = fmt::format("It cost at most {} of {}.", finding.tally->losses, games);
    words.basis = "It was the chief fault in that many losses.";
  }
  constexpr int kFewestCompared = 5;
  words.contrast = without.games == 0 ? "It showed in every game."
                                      : fmt::format("It showed in {}.", counted(with.games, "game"));
  if (std::min(with.games, without.games) >= kFewestCompared) {
    words.contrast = fmt::format("It showed in {} games, of which {} were won, against {} of the other {}.",
                                 with.games, percent_of(with.wins, with.games),
                                 percent_of(without.wins, without.games), without.games);
  }
  if (finding.has_few_games()) words.caution = "That is too few games to be sure of.";
  return words;
}

std::string coverage_note(const selfplay::Summary& summary) {
  if (summary.games == 0) return {};
  std::vector<std::string> notes;
  if (const std::int64_t lacking = summary.games - summary.profiles.games; lacking > 0) {
    notes.push_back(fmt::format(
        "No account says what happened in {} of these games; self-play, logs and replays give one.",
        lacking == summary.games ? "any" : std::to_string(lacking)));
  } else if (!summary.game->results.has_votes) {
    notes.push_back(fmt::format("{} has no kills or ejections to blame a loss on, so there are no findings.",
                                summary.game->title));
  } else if (findings_in(summary.profiles).empty()) {
    notes.emplace_back("No loss could be blamed on a fault, so there are no findings.");
  }
  if (summary.profiles.by_player.size() > kMostSheets)
    notes.push_back(fmt::format(
        "Only the {} players and roles with the most games are shown; --json has all.", kMostSheets));
  return fmt::format("{}", fmt::join(notes, " "));
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string percent_of(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? "-"
                    : fmt::format("{:.0f}%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

}  // namespace crewpilot::review
