#include "review/report/watch_list.h"

#include <charconv>

#include "base/files.h"
#include "record/log_writer.h"
#include "review/report/finding_words.h"
#include "review/wording.h"
#include "selfplay/outside/outside_bot.h"
#include "selfplay/outside/outside_program.h"

namespace crewpilot::review {
namespace {

using selfplay::Moment;

constexpr std::size_t kMostWatched = 6;
constexpr int kLeadInFrames = 2 * kTicksPerSecond;

std::string path_word(const std::string& path) {
  return shell_word(path.starts_with('-') ? "./" + path : path);
}

// With the '=', a value that starts with '-' cannot be taken for an option.
std::string option_word(std::string_view name, std::string_view value) {
  return fmt::format(" --{}{}{}", name, value.starts_with('-') ? '=' : ' ', shell_word(value));
}

std::string fact_of(const selfplay::SetupRecord& setup, std::string_view name) {
  const auto found = std::ranges::find_if(setup.facts, [&](const auto& fact) { return fact.first == name; });
  return found == setup.facts.end() ? "" : found->second;
}

// A file may come from a stranger, so a command line that it names is never offered to be run.
bool can_be_played_again(const selfplay::SetupRecord& setup, const Moment& at) {
  const auto is_ours = [](const selfplay::SeatRecord& seat) {
    return seat.role && !seat.policy.empty() && !selfplay::is_outside_command(seat.policy);
  };
  const std::string bot_map = fact_of(setup, "bot_map");
  return std::ranges::all_of(at.seats, is_ours) && fact_of(setup, "programs").empty() &&
         fact_of(setup, "learn").empty() && (bot_map.empty() || bot_map == "none");
}

// A league's game is the same as self-play with those policies in those seats.
std::string lineup_words(const GameDefinition& game, const std::vector<selfplay::SeatRecord>& seats) {
  std::string words;
  for (const Side side : kTeams) {
    std::map<std::string, int> counts;
    for (const selfplay::SeatRecord& seat : seats) counts[seat.policy] += seat.role == side ? 1 : 0;
    const std::string usual =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
    if (usual != "default") words += option_word(game.teams[side.index], usual);
    for (std::size_t slot = 0; slot < seats.size(); ++slot) {
      if (seats[slot].role == side && seats[slot].policy != usual)
        words += option_word("seat", fmt::format("{}={}", slot, seats[slot].policy));
    }
  }
  return words;
}

void add_rerun(const Report& report, const selfplay::Summary& summary, WatchedGame& game) {
  const selfplay::SetupRecord& setup = summary.setup;
  const Moment& at = *game.at;
  std::string play =
      fmt::format("crewpilot selfplay{} --seed {}",
                  summary.game->is_default ? "" : option_word("game", summary.game->name), at.seed);
  if (setup.config != "{}") play += option_word("config", setup.config);
  if (const auto map = report.map_paths.find(setup.map_id); map != report.map_paths.end()) {
    if (!map->second.empty()) play += option_word("map", map->second);
  } else if (summary.game->has_maps) {
    play += " --map PATH/TO/MAP";
    game.note = "Fill in the map, or give it to `report` with --map. ";
  }
  play += lineup_words(*summary.game, at.seats);
  for (const auto& [fact, option] : {std::pair{"latency", "latency"},
                                     {"jitter", "jitter"},
                                     {"drop", "drop"},
                                     {"bot_seed", "bot-seed"},
                                     {"bot_map", "bot-map"}}) {
    if (const std::string value = fact_of(setup, fact); !value.empty()) play += option_word(option, value);
  }
  // A log has only the frames that were not dropped.
  const std::string drop_text = fact_of(setup, "drop");
  double drop = 0;
  std::from_chars(drop_text.data(), drop_text.data() + drop_text.size(), drop);
  const auto frame = static_cast<int>(at.frame * (drop > 0 && drop <= 1 ? 1 - drop : 1));
  const std::string folder = "watch-" + record::safe_name(setup.id.substr(0, 8));
  game.commands = {fmt::format("{} --record {}", play, folder),
                   fmt::format("crewpilot review {}/seed-{}-slot-{}.sqlite --frame {}", folder, at.seed,
                               at.seat, std::max(0, frame - kLeadInFrames))};
  if (fact_of(setup, "build") != selfplay::this_build())
    game.note += "Another build played it, so this one may play it differently.";
  game.note = game.note.substr(0, game.note.find_last_not_of(' ') + 1);
}

void add_commands(const Report& report, const selfplay::Summary& summary, WatchedGame& game) {
  const Moment& at = *game.at;
  const int frame = std::max(0, at.frame - kLeadInFrames);
  const auto found = report.files.find(at.game);
  const GameFiles files = found == report.files.end() ? GameFiles() : found->second;
  if (!files.logs.empty()) {
    // Another program's seat has no log, but the others' show the truth.
    const std::string& log =
        files.logs.contains(at.seat) ? files.logs.at(at.seat) : files.logs.begin()->second;
    game.commands = {fmt::format("crewpilot review {} --frame {}", path_word(log), frame)};
  } else if (!files.replay.empty()) {
    game.commands = {fmt::format("crewpilot review {}{} --seat {} --frame {}", path_word(files.replay),
                                 option_word("map", report.replay_map), at.seat, frame)};
  } else if (can_be_played_again(summary.setup, at)) {
    add_rerun(report, summary, game);
  } else if (fact_of(summary.setup, "from") == "replays") {
    game.note = fmt::format(
        "It is the replay with the id {}. Give `report` the replays, or their logs, for the command.",
        printable(at.game));
  } else {
    game.note = "It may not play the same twice. Give `report` the logs from --record for the command.";
  }
}

}  // namespace

std::vector<WatchedGame> games_to_watch(const Report& report, const selfplay::Summary& summary) {
  std::vector<selfplay::Finding> findings = leading_findings(summary);
  const bool has_none = findings.empty();
  for (const auto& [who, profile] : summary.profiles.by_player) {
    const auto faultless = profile.weaknesses.find(selfplay::Weakness::kNone);
    if (has_none && faultless != profile.weaknesses.end())
      findings.push_back({who.first, who.second, faultless->first, &profile, &faultless->second});
  }
  std::vector<WatchedGame> games;
  const auto is_new = [&](const Moment& at) {
    return std::ranges::none_of(games, [&](const WatchedGame& other) { return other.at->game == at.game; });
  };
  for (int round = 0; round < 2; ++round) {
    for (const selfplay::Finding& finding : findings) {
      const auto at = std::ranges::find_if(finding.tally->moments, is_new);
      if (at == finding.tally->moments.end() || games.size() == kMostWatched) continue;
      const std::string title =
          fmt::format("{}{}, as {}, {}", at->seed > 0 ? fmt::format("Seed {}: ", at->seed) : "",
                      printable(finding.player), summary.game->role(finding.role),
                      has_none ? "does not win" : words_for(finding.weakness).phrase);
      games.push_back({&*at, finding.weakness, title,
                       fmt::format("{} into play, {}.", clock_text(at->seconds * kTicksPerSecond),
                                   printable(at->text, 300))});
      add_commands(report, summary, games.back());
    }
  }
  return games;
}

// Between single quotes, a shell gives no meaning to anything. A control character would be changed on its
// way to the screen, so it is written as an escape.
std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-./=:,+@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && text[0] != '=' && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const unsigned char c : text) {
    if (c == '\'') {
      word += R"('\'')";
    } else if (c < ' ' || c == 127) {
      word += fmt::format(R"('$'\x{:02x}'')", c);
    } else {
      word += static_cast<char>(c);
    }
  }
  return word + "'";
}

}  // namespace crewpilot::review
