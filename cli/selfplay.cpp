#include <nlohmann/json.hpp>
#include <thread>

#include "arena/among_them/result_line.h"
#include "arena/selfplay/batch.h"
#include "bot/among_them/pixel_bot.h"
#include "cli/arena_setup.h"
#include "nav/map_loader.h"

namespace crewpilot::cli {
namespace {

using among_them::Outcome;

struct SelfplayOptions {
  ArenaOptions arena;
  selfplay::Batch batch{.jobs = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()))};
  std::string crew = "default", imposters = "default", bot_map;
  std::uint64_t seed = 0;
  bool seed_given = false;
};

Result<BotFactory> bot_factory(const SelfplayOptions& options, const SharedMap& arena_map) {
  const auto crew = among_them::find_policy(options.crew);
  if (!crew) return error_of(crew);
  const auto imposters = among_them::find_policy(options.imposters);
  if (!imposters) return error_of(imposters);
  Result<SharedMap> map = arena_map;
  if (options.bot_map == "none") {
    map = std::make_shared<const Map>(art_only(arena_map->source.art));
  } else if (!options.bot_map.empty() && !(map = load_map(options.bot_map))) {
    return error_of(map);
  }
  const among_them::PolicyMaker by_role = [crew = *crew, imposters = *imposters](among_them::Role role) {
    return role == among_them::Role::kCrew ? crew(role) : imposters(role);
  };
  return among_them::pixel_bots({*map}, by_role);
}

std::string describe(const selfplay::Summary& s) {
  return fmt::format(
      "games      {}, of {:.0f} ticks on average\n"
      "outcomes   crew {}, imposters {}, draws {}\n"
      "events     {} kills, {} vents, {} reports, {} button calls\n"
      "meetings   {} ejected, {} of them imposters; {} votes timed out",
      s.games, static_cast<double>(s.ticks) / s.games, s.count(Outcome::kCrew), s.count(Outcome::kImposters),
      s.count(Outcome::kDraw), s.events.kills, s.events.vents, s.events.reports, s.events.button_calls,
      s.events.ejections, s.events.imposters_ejected, s.votes_timed_out);
}

Result<void> run(SelfplayOptions& options) {
  Result<ArenaSetup> setup = ArenaSetup::open(options.arena);
  if (!setup) return error_of(setup);
  const Result<BotFactory> make_bot = bot_factory(options, setup->map);
  if (!make_bot) return error_of(make_bot);
  setup->warn_of_unknown_fields();

  selfplay::Batch& batch = options.batch;
  batch.map = setup->map;
  batch.config = setup->config;
  batch.make_bot = *make_bot;
  if (options.seed_given) batch.config.seed = options.seed;

  constexpr int kProgressLines = 20;
  selfplay::Summary summary;
  bool warned = false;
  const Result<void> played = play_batch(batch, [&](const among_them::Game& game, const BotStatus& bot) {
    if (!bot.warning.empty() && !std::exchange(warned, true)) warn(bot.warning);
    summary.add(game);
    if (batch.games > 1 && summary.games % (batch.games / kProgressLines + 1) == 0) {
      progress(fmt::format("played {} of {} games", summary.games, batch.games));
    }
    return setup->save(result_line(game).dump());
  });
  return played ? print(describe(summary)) : played;
}

}  // namespace

Command selfplay_command() {
  const auto state = std::make_shared<SelfplayOptions>();
  SelfplayOptions& o = *state;
  return {
      .name = "selfplay",
      .summary = "Plays whole games through pixels, as fast as the CPU goes",
      .example =
          R"(crewpilot selfplay --games 100 --config '{"killCooldownTicks": 300}' --results games.jsonl)",
      .options = o.arena.with({
          {"--games", &o.batch.games, "How many games (default 1)", false, 1, 1'000'000'000},
          {"--seed", &o.seed, "Game k, from 0, has this seed plus k (default: the config's)", false, 0, 0,
           &o.seed_given},
          {"--crew", &o.crew, "The crew's policy: default or idle"},
          {"--imposters", &o.imposters, "The imposters' policy: default or idle"},
          {"--bot-map", &o.bot_map, "Give the bots another map than the arena's, or `none`"},
          {"--latency", &o.batch.latency, "Ticks of input delay (default 0)", false, 0, 1000},
          {"--jobs", &o.batch.jobs, "Games at once (default: one a core)", false, 1, 1024},
      }),
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
