#include "cli/selfplay_commands.h"

#include <sched.h>
#include <atomic>
#include <future>
#include <set>

#include "arena/persephone/venue.h"
#include "base/files.h"
#include "cli/progress_bar.h"
#include "nav/baking/map_loader.h"
#include "net/event_loop.h"
#include "selfplay/outside/outside_program.h"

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

// What a user should know before a batch starts.
class Preflight {
 public:
  explicit Preflight(const selfplay::Batch& batch) : batch_(batch) {
    for (const selfplay::Setup& setup : batch.setups) {
      ids_.push_back(id_of(setup));
      if (setup.learning.empty()) outlines_.insert(without_code(setup));
      for (const selfplay::OutsideProgram* program : setup.programs()) {
        if (!program->doubt.empty()) doubts_.emplace(program->label, program->doubt);
        if (!program->missing.empty()) missing_ = program;
      }
    }
  }

  [[nodiscard]] const std::vector<std::string>& ids() const { return ids_; }
  [[nodiscard]] bool can_resume() const { return doubts_.empty() && !outlines_.empty(); }

  [[nodiscard]] Result<void> check_programs() const {
    if (missing_ == nullptr) return {};
    return bad_input("'{}': {} is not found, or may not be run; check the command",
                     printable(missing_->label), missing_->missing);
  }

  void note_stored(const selfplay::GameRecord& game) {
    if (std::ranges::count(ids_, game.setup.id) > 0 || !other_ids_.insert(game.setup.id).second) return;
    has_outdated_ = has_outdated_ || outlines_.contains(selfplay::without_code(game.setup.json));
  }

  // `file` is empty if there is none to resume from.
  void give_warnings(const std::string& file) const {
    warn_of_unknown_fields(batch_.setups.front().venue()->unknown_config_keys());
    if (file.empty()) return;
    for (const auto& [label, doubt] : doubts_) {
      warn(fmt::format(
          "{}: '{}' could change unseen, since {}. So every game is played anew, and is reported "
          "apart from any other run's; to resume or join runs, put 'NAME@VERSION: ' before the command",
          file, printable(label), doubt));
    }
    if (has_outdated_ && doubts_.empty()) {
      warn(file +
           ": it has games from another build of crewpilot, or from before a change to a program, its "
           "files or its variables. Those are kept apart, and not counted");
    }
  }

 private:
  const selfplay::Batch& batch_;
  std::vector<std::string> ids_;
  std::set<std::string> outlines_, other_ids_;
  std::map<std::string, std::string> doubts_;  // By label.
  const selfplay::OutsideProgram* missing_ = nullptr;
  bool has_outdated_ = false;
};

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

Result<void> check_batch(const selfplay::Batch& batch, const BatchOptions& options) {
  Preflight preflight(batch);
  if (Result<void> found = preflight.check_programs(); !found) return found;
  const std::string& path = options.arena.results;
  const Result<bool> is_stream = path.empty() ? true : selfplay::LineFile::probe(path);
  if (!is_stream) return error_of(is_stream);
  if (std::error_code ignored; !*is_stream && std::filesystem::exists(path, ignored)) {
    const auto note = [&](const selfplay::StoredGame& game) {
      preflight.note_stored(game.record);
      return Result<void>{};
    };
    if (const auto read = selfplay::read_results(path, note, warn); !read) return error_of(read);
  }
  preflight.give_warnings(*is_stream ? "" : path);

  // Bots find fault with a map of their own only when they see frames, so they play the start of a game.
  constexpr int kTrialTicks = 2000;
  const selfplay::Setup& setup = batch.setups.front();
  if (setup.bot_map == setup.map || !setup.programs().empty() || !setup.learning.empty()) return {};
  int ticks = 0;
  return selfplay::GamePlayer(setup)
      .play(options.first_seed(*setup.venue()), {.abandoned = [&] { return ++ticks > kTrialTicks; }})
      .map([](const selfplay::Played& trial) { std::ranges::for_each(trial.warnings, warn); });
}

Result<void> run_batch(selfplay::Batch batch, const BatchOptions& options, bool may_stop_early) {
  Preflight preflight(batch);
  if (Result<void> found = preflight.check_programs(); !found) return found;
  const std::string& path = options.arena.results;
  std::optional<selfplay::ResultsFile> results;
  if (!path.empty()) {
    Result<selfplay::ResultsFile> opened = selfplay::ResultsFile::open(
        path, preflight.ids(), warn, [&](const selfplay::GameRecord& game) { preflight.note_stored(game); });
    if (!opened) return error_of(opened);
    results.emplace(*std::move(opened));
  }
  preflight.give_warnings(results && !results->is_stream() ? path : "");
  batch.jobs = options.jobs > 0 ? options.jobs : usable_cores();

  std::atomic<bool> stopped = false;
  Result<void> played = play_watched(batch, results ? &*results : nullptr, may_stop_early, stopped);
  if (played && results) played = results->sort();
  if (!played || !stopped) return played;
  if (!results || results->is_stream())
    return failure("interrupted; give --results a file to make a run resumable");
  return failure("{}: interrupted, with every finished game kept; {}", path,
                 preflight.can_resume() ? "run the same command to resume" : "another run starts afresh");
}

}  // namespace crewpilot::cli
