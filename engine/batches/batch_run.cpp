#include "engine/batches/batch_run.h"

#include <sched.h>
#include <thread>

#include "nav/baking/map_loader.h"
#include "selfplay/outside/outside_program.h"

namespace crewpilot::engine {
namespace {

// A batch system may allow fewer than the machine has.
int usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

// What a user should know before a batch starts.
class Preflight {
 public:
  Preflight(const Context& context, const selfplay::Batch& batch) : context_(context), batch_(batch) {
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
    warn_of_unknown_fields(context_, batch_.setups.front().scenario);
    if (file.empty()) return;
    for (const auto& [label, doubt] : doubts_) {
      context_.warn(fmt::format(
          "{}: '{}' could change unseen, since {}. So every game is played anew, and is reported "
          "apart from any other run's; to resume or join runs, put 'NAME@VERSION: ' before the command",
          file, printable(label), doubt));
    }
    if (has_outdated_ && doubts_.empty()) {
      context_.warn(
          file +
          ": it has games from another build of crewpilot, or from before a change to a program, its "
          "files or its variables. Those are kept apart, and not counted");
    }
  }

 private:
  const Context& context_;
  const selfplay::Batch& batch_;
  std::vector<std::string> ids_;
  std::set<std::string> outlines_, other_ids_;
  std::map<std::string, std::string> doubts_;  // By label.
  const selfplay::OutsideProgram* missing_ = nullptr;
  bool has_outdated_ = false;
};

}  // namespace

Result<std::vector<Side>> roles_named(const GameDefinition& game, const std::string& name) {
  if (name == "both") return std::vector(kTeams.begin(), kTeams.end());
  if (const std::optional<Side> side = game.team_named(name)) return std::vector{*side};
  return bad_input("--role: there is no role \"{}\"; use {}, {} or both", printable(name), game.roles[0],
                   game.roles[1]);
}

Result<selfplay::Setup> load_setup(const Context& context, const BatchOptions& options) {
  Result<Scenario> scenario = load_scenario(context, options.scenario);
  if (!scenario) return error_of(scenario);
  scenario->seed = options.seed.value_or(scenario->seed);
  Result<SharedMap> bot_map = scenario->map;
  if (!options.bot_map.empty()) {
    if (!scenario->game->bots_need_maps) return has_no_maps("--bot-map", *scenario->game);
    bot_map = options.bot_map == "none" ? std::make_shared<const Map>(art_only(scenario->map->source.art))
                                        : load_bot_map(options.bot_map);
  }
  if (!bot_map) return error_of(bot_map);
  return selfplay::Setup{.scenario = *scenario,
                         .bot_map = *bot_map,
                         .link = options.link,
                         .bot_seed = options.bot_seed,
                         .pace = options.pace};
}

Result<void> check_batch(const Context& context, const selfplay::Batch& batch, const BatchOptions& options) {
  Preflight preflight(context, batch);
  if (Result<void> found = preflight.check_programs(); !found) return found;
  const std::string& path = options.scenario.results;
  const Result<bool> is_stream = path.empty() ? true : selfplay::LineFile::probe(path);
  if (!is_stream) return error_of(is_stream);
  if (std::error_code ignored; !*is_stream && std::filesystem::exists(path, ignored)) {
    const auto note = [&](const selfplay::StoredGame& game) {
      preflight.note_stored(game.record);
      return Result<void>{};
    };
    if (const auto read = selfplay::read_results(context.games, path, note, context.warn); !read)
      return error_of(read);
  }
  preflight.give_warnings(*is_stream ? "" : path);

  // Bots find fault with a map of their own only when they see frames, so they play the start of a game.
  constexpr int kTrialTicks = 2000;
  const selfplay::Setup& setup = batch.setups.front();
  if (setup.bot_map == setup.scenario.map || !setup.programs().empty() || !setup.learning.empty()) return {};
  int ticks = 0;
  return selfplay::GamePlayer(setup)
      .play(setup.scenario.seed, {.abandoned = [&] { return ++ticks > kTrialTicks; }})
      .map([&](const selfplay::Played& trial) { std::ranges::for_each(trial.warnings, context.warn); });
}

Result<void> run_batch(const Context& context, selfplay::Batch batch, const BatchOptions& options) {
  Preflight preflight(context, batch);
  if (Result<void> found = preflight.check_programs(); !found) return found;
  const std::string& path = options.scenario.results;
  std::optional<selfplay::ResultsFile> results;
  if (!path.empty()) {
    Result<selfplay::ResultsFile> opened =
        selfplay::ResultsFile::open(context.games, path, preflight.ids(), context.warn,
                                    [&](const selfplay::GameRecord& game) { preflight.note_stored(game); });
    if (!opened) return error_of(opened);
    results.emplace(*std::move(opened));
  }
  preflight.give_warnings(results && !results->is_stream() ? path : "");
  batch.jobs = options.jobs > 0 ? options.jobs : usable_cores();

  batch.warn = context.warn;
  Result<void> played =
      context.watch_batch(batch, [&] { return play_batch(batch, results ? &*results : nullptr); });
  if (played && results) played = results->sort();
  if (!played || !batch.hooks.abandoned()) return played;
  if (!results || results->is_stream())
    return failure("interrupted; give --results a file to make a run resumable");
  return failure("{}: interrupted, with every finished game kept; {}", path,
                 preflight.can_resume() ? "run the same command to resume" : "another run starts afresh");
}

}  // namespace crewpilot::engine
