// Usage: build/verdicts MAP CONFIG GAMES SEED [CREW [IMPOSTERS [LATENCY [JITTER [DROP]]]]]
// Plays games on every core, and judges the votes against the policies' choices and the true roles.
#include <atomic>
#include <future>
#include <thread>

#include "bot/policy_file.h"
#include "engine/among_them/definition.h"
#include "nav/baking/map_loader.h"
#include "tests/bench/verdicts/referee.h"

namespace crewpilot {
namespace {

double percent(double part, int whole) { return 100 * part / std::max(1, whole); }

void print(const test::Verdicts& v) {
  fmt::print("crew won {} of {} games, with {} kills, in {} ticks on average\n", v.crew_wins, v.games,
             v.kills, v.ticks / std::max(1, v.games));
  fmt::print("{} of {} votes against a player hit an imposter ({:.1f}%); {} of {} ejections hit crew\n",
             v.hits, v.crew_votes, percent(v.hits, v.crew_votes), v.crew_ejected, v.ejections);
  fmt::print("crew voted against a player on {:.1f}% of {} ballots, and in {:.1f}% of {} meetings\n",
             percent(v.crew_votes, v.crew_ballots), v.crew_ballots,
             percent(v.meetings_with_votes, v.meetings), v.meetings);
  fmt::print("of {} ballots: {} unchosen votes, {} stray skips, {} missed, {} for a partner\n", v.ballots,
             v.unchosen_votes, v.stray_skips, v.missed, v.votes_for_partners);
  for (const test::Verdicts::Bin& bin : v.bins)
    fmt::print("| {:.1f}% | {:.1f}% | {} |\n", percent(bin.said, bin.count), percent(bin.guilty, bin.count),
               bin.count);
}

Result<void> run(std::vector<std::string> words) {
  if (words.size() < 4)
    return bad_input("usage: verdicts MAP CONFIG GAMES SEED [CREW [IMPOSTERS [LATENCY [JITTER [DROP]]]]]");
  words.resize(9);
  const auto number = [&](int index) { return std::strtod(words[index].c_str(), nullptr); };
  const auto policy = [&](int index) {
    return load_policy(among_them::definition(), words[index].empty() ? "default" : words[index]);
  };
  const auto map = load_map(words[0]);
  if (!map) return error_of(map);
  const auto config = among_them::load_config(words[1]);
  if (!config) return error_of(config);
  const auto crew = policy(4);
  if (!crew) return error_of(crew);
  const auto imposters = policy(5);
  if (!imposters) return error_of(imposters);
  const selfplay::LinkSettings link{static_cast<int>(number(6)), static_cast<int>(number(7)), number(8)};
  const test::RefereeSetup setup{*map, *config, link, crew->json, imposters->json};

  std::atomic<int> next = 0;
  const auto work = [&] {
    test::Verdicts sum;
    for (int game = next++; game < number(2); game = next++)
      sum += test::referee(setup, static_cast<std::uint64_t>(number(3)) + game);
    return sum;
  };
  std::vector<std::future<test::Verdicts>> jobs(std::max(1U, std::thread::hardware_concurrency()));
  for (auto& job : jobs) job = std::async(std::launch::async, work);
  test::Verdicts total;
  for (auto& job : jobs) total += job.get();
  print(total);
  return {};
}

}  // namespace
}  // namespace crewpilot

int main(int argc, char** argv) {
  const auto result = crewpilot::run({argv + 1, argv + argc});
  if (!result) fmt::print(stderr, "verdicts: {}\n", result.error().message);
  return result ? 0 : 2;
}
