#include "engine/batches/series.h"

#include <unistd.h>
#include <cstring>

#include "bot/policy_file.h"
#include "engine/batches/results.h"
#include "selfplay/recording.h"

namespace crewpilot::engine {
namespace {

// Has the setup's own bots start each game from the pack, and add to it.
Result<std::shared_ptr<MapLearner>> learn_into(const Context& context, const std::string& pack,
                                               selfplay::Setup& setup) {
  auto learner = setup.game().open_learner(pack, {setup.bot_map}, context.warn);
  if (!learner) return learner;
  for (selfplay::Contestant* contestant : setup.contestants()) {
    if (!contestant->make_bot) continue;
    const Result<LoadedPolicy> policy = load_policy(setup.game(), contestant->identity);
    if (!policy) return error_of(policy);
    contestant->make_bot = (*learner)->bots_for(*policy);
  }
  setup.learning = (*learner)->id();
  return learner;
}

struct PreparedRun {
  selfplay::Batch batch;  // It has no `on_game` yet.
  std::shared_ptr<MapLearner> learner;
};

Result<PreparedRun> prepare_run(const Context& context, SeriesOptions& options,
                                const AddContestants& add_contestants) {
  if (!options.learn.empty()) {
    const Result<const GameDefinition*> game = context.game(options.batch.scenario.game);
    if (game && !(*game)->bots_need_maps) return has_no_maps("--learn", **game);
    if (options.batch.bot_map.empty()) options.batch.bot_map = "none";
    if (std::exchange(options.batch.jobs, 1) > 1)
      context.warn("with --learn each game starts from the last, so they are played one at a time");
  }
  const Result<selfplay::Shard> shard = selfplay::parse_shard(options.shard);
  if (!shard) return error_of(shard);
  Result<selfplay::Setup> setup = load_setup(context, options.batch);
  if (!setup) return error_of(setup);
  if (const Result<void> added = add_contestants(*setup); !added) return error_of(added);
  const auto learner = options.learn.empty() ? nullptr : learn_into(context, options.learn, *setup);
  if (!learner) return error_of(learner);
  const auto scheduled = [shard = *shard, first = setup->scenario.seed](std::int64_t k) {
    return selfplay::ScheduledGame{0, first + shard.place(k)};
  };
  return PreparedRun{{{*setup}, shard->games_of(options.games), scheduled}, *learner};
}

// Loading the map again is slow, so that is done only if the config could have named one.
void note_map_path(const ScenarioOptions& options, review::Report& report) {
  std::error_code ignored;
  const bool may_name_map =
      options.config.find("mapPath") != std::string::npos || std::filesystem::exists(options.config, ignored);
  if (options.map.empty() && may_name_map) return find_map_paths(report, "");
  report.map_paths.emplace(report.setups[0].setup.map_id, options.map);
}

// Fails as Archive::open() would, without making the folder.
Result<void> check_record_folder(const std::string& folder) {
  std::error_code ignored;
  std::filesystem::path nearest = std::filesystem::absolute(folder, ignored);
  while (!exists(nearest, ignored) && nearest.has_relative_path()) nearest = nearest.parent_path();
  if (access((nearest / ".").c_str(), W_OK | X_OK) == 0) return {};
  return bad_input("{}: {}; give --record a folder that can be written", folder, std::strerror(errno));
}

}  // namespace

Result<SeriesPlan> plan_series(const Context& context, SeriesOptions options,
                               const AddContestants& add_contestants) {
  return prepare_run(context, options, add_contestants).and_then([&](const PreparedRun& run) {
    return (options.record.empty() ? Result<void>() : check_record_folder(options.record))
        .and_then([&] { return check_batch(context, run.batch, options.batch); })
        .map([&] {
          return SeriesPlan{id_of(run.batch.setups.front()), run.batch.games};
        });
  });
}

Result<void> run_series(const Context& context, SeriesOptions options, const AddContestants& add_contestants,
                        const OnReport& on_report) {
  Result<PreparedRun> run = prepare_run(context, options, add_contestants);
  if (!run) return error_of(run);
  review::Report report{{selfplay::Summary(run->batch.setups.front().game())}};
  run->batch.on_game = [&](const selfplay::ScheduledGame&, const selfplay::GameRecord& game) {
    report.setups[0].add(game);
    return true;
  };
  if (!options.record.empty()) {
    const auto warn = [&](const std::string& line) { context.warn(printable(line, 1000)); };
    const auto archive = record::Archive::open({options.record, record::Archive::Pace::kPatient, warn});
    if (!archive) return error_of(archive);
    run->batch.hooks.wrap = selfplay::recorded_into(*archive, build_name());
  }
  return run_batch(context, std::move(run->batch), options.batch)
      .and_then([&] {
        note_map_path(options.batch.scenario, report);
        return on_report(report);
      })
      .and_then([&] { return run->learner ? run->learner->finish() : Result<void>(); });
}

}  // namespace crewpilot::engine
