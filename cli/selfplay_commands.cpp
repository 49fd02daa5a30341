#include "cli/selfplay_commands.h"

#include <sched.h>
#include <atomic>
#include <future>

#include "arena/persephone/venue.h"
#include "cli/progress_bar.h"
#include "game/files.h"
#include "nav/map_loader.h"
#include "net/event_loop.h"

namespace crewpilot::cli {
namespace {

constexpr std::chrono::milliseconds kPollInterval{20};

// A batch system may allow fewer than the machine has.
int usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

// The games run on other threads, and this one draws the bar and hears signals.
Result<void> play_watched(selfplay::Batch& batch, selfplay::ResultsFile* results, bool may_stop_early,
                          std::atomic<bool>& stopped) {
  ProgressBar bar(batch.games, may_stop_early);
  batch.hooks.abandoned = [&] { return stopped.load(); };
  batch.warn = [&](const std::string& line) { bar.interject(printable(line, 1000)); };
  batch.on_progress = [&](selfplay::Batch::How how) {
    constexpr std::array kCounters = {&ProgressBar::played, &ProgressBar::found, &ProgressBar::passed_over};
    (bar.*kCounters[static_cast<int>(how)])();
  };

  net::EventLoop loop;
  net::StopSignals signals(loop, [&] { stopped = true; });
  net::Timer timer(loop);
  auto playing = std::async(std::launch::async, [&] { return play_batch(batch, results); });
  const std::function<void()> poll = [&] {
    if (playing.wait_for(kPollInterval) == std::future_status::ready) return signals.cancel();
    bar.draw();
    timer.after({}, poll);
  };
  timer.after({}, poll);
  loop.run();
  return playing.get();
}

}  // namespace

std::vector<Command> selfplay_commands() {
  return {selfplay_command(), compare_command(), report_command(), merge_command(), policy_command()};
}

std::vector<Option> BatchOptions::with(std::vector<Option> own) {
  const std::vector<Option> shared = arena.with({
      {"--seed", &seed, "The first game's seed; each next has one more (default: the config's)", false, 0, 0,
       &seed_given},
      {"--bot-seed", &bot_seed, "Other luck for the bots and their links, with the same deals (default 0)"},
      {"--bot-map", &bot_map, "Give the bots another map than the arena's, or `none`"},
      {"--latency", &link.latency, "Ticks of input delay (default 0)", false, 0, 1000},
      {"--jitter", &link.jitter, "Up to this many more ticks, at random for each answer (default 0)", false,
       0, 1000},
      {"--drop", &link.drop, "The share of frames that never reach a bot, such as 0.05 (default 0)", false, 0,
       1},
      {"--jobs", &jobs, "Games at once (default: one a core)", false, 1, 1024},
      {"--json", &json, "Print JSON instead of a table"},
  });
  own.insert(own.end(), shared.begin(), shared.end());
  return own;
}

Result<selfplay::Setup> load_setup(const BatchOptions& options) {
  const Result<ArenaSetup> arena = ArenaSetup::open(
      {.map = options.arena.map, .config = options.arena.config, .game = options.arena.game});
  if (!arena) return error_of(arena);
  if (arena->persephone) {
    if (!options.bot_map.empty())
      return bad_input("--bot-map: persephone's rooms are random, and it has no maps; leave the flag out");
    return selfplay::Setup{.link = options.link,
                           .bot_seed = options.bot_seed,
                           .other_game = persephone::make_venue(*arena->persephone)};
  }
  Result<SharedMap> bot_map = arena->map;
  if (options.bot_map == "none") {
    bot_map = std::make_shared<const Map>(art_only(arena->map->source.art));
  } else if (!options.bot_map.empty() && !(bot_map = load_bot_map(options.bot_map))) {
    return error_of(bot_map);
  }
  selfplay::Setup setup{.map = arena->map,
                        .bot_map = *bot_map,
                        .config = arena->config,
                        .link = options.link,
                        .bot_seed = options.bot_seed};
  if (options.seed_given) setup.config.seed = options.seed;
  return setup;
}

Result<void> run_batch(selfplay::Batch batch, const BatchOptions& options, bool may_stop_early) {
  const std::string& path = options.arena.results;
  std::optional<selfplay::ResultsFile> results;
  if (!path.empty()) {
    std::vector<std::string> ids;
    ids.reserve(batch.setups.size());
    for (const selfplay::Setup& setup : batch.setups) ids.push_back(id_of(setup));
    Result<selfplay::ResultsFile> opened = selfplay::ResultsFile::open(path, ids, warn);
    if (!opened) return error_of(opened);
    results.emplace(*std::move(opened));
  }
  warn_of_unknown_fields(batch.setups.front().venue()->unknown_config_keys());
  batch.jobs = options.jobs > 0 ? options.jobs : usable_cores();

  std::atomic<bool> stopped = false;
  Result<void> played = play_watched(batch, results ? &*results : nullptr, may_stop_early, stopped);
  if (played && results) played = results->sort();
  if (!played || !stopped) return played;
  if (!results || results->is_stream())
    return failure("interrupted; give --results a file to make a run resumable");
  return failure("{}: interrupted, with every finished game kept; run the same command to resume", path);
}

}  // namespace crewpilot::cli
