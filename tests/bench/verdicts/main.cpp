// Usage: build/verdicts MAP CONFIG GAMES SEED [CREW [IMPOSTERS]]
// Plays games on every core, and judges the crew's votes and probabilities against the true roles.
#include <atomic>
#include <future>
#include <thread>

#include "arena/selfplay/table.h"
#include "bot/among_them/pixel_bot.h"
#include "nav/map_loader.h"

namespace crewpilot {
namespace {

using namespace among_them;

struct Counts {
  static constexpr int kBins = 5;
  struct Bin {
    double said = 0, guilty = 0, count = 0;
  };

  double games = 0, wins = 0, ballots = 0, votes = 0, hits = 0, meetings = 0, meetings_with_votes = 0;
  std::array<Bin, kBins> bins;

  // On the first tick of a vote's result, with what each seat believed on the tick before.
  void judge(const selfplay::Table& table, const std::vector<ByColor>& believed) {
    const std::vector<Player>& players = table.game().state().players;
    const double before = votes;
    for (const Player& voter : players) {
      if (!voter.alive || voter.role != Role::kCrew) continue;
      ++ballots;
      if (voter.vote >= 0) ++votes;
      if (voter.vote >= 0 && players[voter.vote].role == Role::kImposter) ++hits;
      for (const Player& other : players) {
        if (!other.alive || &other == &voter) continue;
        const double chance = believed[voter.slot][other.color];
        Bin& bin = bins[std::min(kBins - 1, static_cast<int>(chance * kBins))];
        bin = {bin.said + chance, bin.guilty + (other.role == Role::kImposter ? 1 : 0), bin.count + 1};
      }
    }
    ++meetings;
    if (votes > before) ++meetings_with_votes;
  }

  void print() const {
    fmt::print("crew won {} of {} games\n", wins, games);
    fmt::print("{} of {} votes against a player hit an imposter ({:.1f}%)\n", hits, votes,
               100 * hits / std::max(1.0, votes));
    fmt::print("crew voted against a player on {:.1f}% of {} ballots, and in {:.1f}% of {} meetings\n",
               100 * votes / ballots, ballots, 100 * meetings_with_votes / meetings, meetings);
    for (const Bin& bin : bins) {
      fmt::print("| {:.1f}% | {:.1f}% | {} |\n", 100 * bin.said / bin.count, 100 * bin.guilty / bin.count,
                 bin.count);
    }
  }
};

Result<void> run(std::vector<std::string> words) {
  if (words.size() < 4) return bad_input("usage: verdicts MAP CONFIG GAMES SEED [CREW [IMPOSTERS]]");
  words.resize(6, "default");
  const Result<SharedMap> map = load_map(words[0]);
  if (!map) return error_of(map);
  const Result<Config> config = load_config(words[1]);
  if (!config) return error_of(config);
  std::vector<BotFactory> by_role;
  for (const std::string& source : {words[4], words[5]}) {
    const auto factory =
        load_policy(source).and_then([&](const PolicySpec& spec) { return make_bot_factory({*map}, spec); });
    if (!factory) return error_of(factory);
    by_role.push_back(*factory);
  }

  Counts counts;
  std::mutex mutex;
  std::atomic<int> next = 0;
  const auto work = [&] {
    for (int game = next++; game < std::strtol(words[2].c_str(), nullptr, 10); game = next++) {
      Config seeded = *config;
      seeded.seed = std::strtoull(words[3].c_str(), nullptr, 10) + game;
      selfplay::Table table(*map, seeded, [&](const selfplay::Vacancy& seat) {
        return by_role[static_cast<int>(seat.role)](seat.seed);
      });
      for (const State& state = table.game().state(); !state.outcome;) {
        const Screen before = state.phase;
        std::vector<ByColor> believed;
        for (int slot = 0; before == Screen::kVoting && slot < table.seats(); ++slot) {
          believed.push_back(dynamic_cast<const PixelBot&>(table.bot(slot)).beliefs().guilt);
        }
        table.step();
        const std::lock_guard lock(mutex);
        if (before == Screen::kVoting && state.phase == Screen::kVoteResult) counts.judge(table, believed);
        if (state.outcome) ++counts.games;
        if (state.outcome == Outcome::kCrew) ++counts.wins;
      }
    }
  };
  std::vector<std::future<void>> jobs(std::max(1U, std::thread::hardware_concurrency()));
  for (std::future<void>& job : jobs) job = std::async(std::launch::async, work);
  for (std::future<void>& job : jobs) job.get();
  counts.print();
  return {};
}

}  // namespace
}  // namespace crewpilot

int main(int argc, char** argv) {
  const auto result = crewpilot::run({argv + 1, argv + argc});
  if (!result) fmt::print(stderr, "verdicts: {}\n", result.error().message);
  return result ? 0 : 2;
}
