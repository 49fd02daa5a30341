#include <unistd.h>
#include <charconv>
#include <cstring>

#include "base/files.h"
#include "base/secrets.h"
#include "bot/among_them/unmapped/pack_learner.h"
#include "cli/log_commands.h"
#include "cli/selfplay_commands.h"
#include "review/report/report.h"
#include "selfplay/recording.h"

namespace crewpilot::cli {
namespace {

struct TeamOption {
  std::string policy;
  bool given = false;
};

struct SelfplayOptions {
  BatchOptions batch;
  int games = 1;
  std::string policy = "default", shard = "1/1";
  std::map<std::string, TeamOption> teams;  // By name, of every game.
  std::vector<std::string> seats;
  std::string record, learn;
  bool dry_run = false, record_given = false, learn_given = false;
};

// From "N=P".
Result<void> add_seat(selfplay::Setup& setup, const std::string& text) {
  int slot = -1;
  const char* mark = std::from_chars(text.data(), text.data() + text.size(), slot).ptr;
  const std::shared_ptr<const selfplay::Venue> venue = setup.venue();
  const auto seats = std::ssize(venue->teams_dealt(0));
  if (*mark != '=' || slot < 0 || slot >= seats) {
    return bad_input("--seat: \"{}\" names no seat; give N=POLICY with N from 0 to {}",
                     printable(without_secrets(text)), seats - 1);
  }
  const auto contestant = selfplay::load_contestant(mark + 1, *venue);
  if (!contestant) return error_of(contestant);
  if (setup.seats.emplace(slot, *contestant).second) return {};
  return bad_input("--seat: seat {} is given twice; drop one", slot);
}

Result<selfplay::Setup> setup_for(const SelfplayOptions& options) {
  Result<selfplay::Setup> setup = load_setup(options.batch);
  if (!setup) return setup;
  const std::shared_ptr<const selfplay::Venue> venue = setup->venue();
  const arena::GameKind& kind = venue->kind();
  for (const auto& [name, team] : options.teams) {
    if (!team.given || kind.team_named(name)) continue;
    return bad_input("--{}: {} has no such team; use --{} and --{}, or give another --game", name, kind.name,
                     kind.teams[0], kind.teams[1]);
  }
  for (const arena::Side side : arena::kTeams) {
    const TeamOption& team = options.teams.at(kind.teams[side.index]);
    const auto contestant = selfplay::load_contestant(team.given ? team.policy : options.policy, *venue);
    if (!contestant) return error_of(contestant);
    setup->team(side) = *contestant;
  }
  for (const std::string& seat : options.seats) {
    if (const Result<void> added = add_seat(*setup, seat); !added) return error_of(added);
  }
  selfplay::tell_apart(setup->contestants());
  return setup;
}

// Has the setup's own bots start each game from the pack, and add to it.
Result<std::shared_ptr<among_them::PackLearner>> learn_into(const std::string& pack, selfplay::Setup& setup) {
  auto keeper = among_them::PackLearner::open(pack, {setup.bot_map}, warn);
  if (!keeper) return keeper;
  for (selfplay::Contestant* contestant : setup.contestants()) {
    if (!contestant->make_bot) continue;
    const Result<BotFactory> make_bot =
        among_them::load_policy(contestant->identity).and_then([&](const auto& policy) {
          return (*keeper)->bot_factory(policy);
        });
    if (!make_bot) return error_of(make_bot);
    contestant->make_bot = *make_bot;
  }
  setup.learning = (*keeper)->id();
  return keeper;
}

// Fails as open_archive() would, without making the folder.
Result<void> check_record_folder(const std::string& folder) {
  if (folder.empty()) return bad_input("--record needs the name of a folder");
  std::error_code ignored;
  std::filesystem::path nearest = std::filesystem::absolute(folder, ignored);
  while (!exists(nearest, ignored) && nearest.has_relative_path()) nearest = nearest.parent_path();
  if (access((nearest / ".").c_str(), W_OK | X_OK) == 0) return {};
  return bad_input("{}: {}; give --record a folder that can be written", folder, std::strerror(errno));
}

Result<void> run(SelfplayOptions options) {
  if (options.learn_given) {
    if (options.batch.arena.game == "persephone")
      return bad_input("--learn: persephone's rooms are random; leave the flag out");
    if (options.batch.bot_map.empty()) options.batch.bot_map = "none";
    if (std::exchange(options.batch.jobs, 1) > 1)
      warn("with --learn each game starts from the last, so they are played one at a time");
  }
  const Result<selfplay::Shard> shard = selfplay::parse_shard(options.shard);
  if (!shard) return error_of(shard);
  Result<selfplay::Setup> setup = setup_for(options);
  if (!setup) return error_of(setup);
  const auto keeper = options.learn_given ? learn_into(options.learn, *setup) : nullptr;
  if (!keeper) return error_of(keeper);
  const std::int64_t games = shard->games_of(options.games);

  const std::uint64_t first_seed = options.batch.first_seed(*setup->venue());
  review::Report report{{selfplay::Summary(setup->venue()->kind())}};
  const auto scheduled = [&](std::int64_t k) {
    return selfplay::ScheduledGame{0, first_seed + shard->place(k)};
  };
  const auto on_game = [&](const selfplay::ScheduledGame&, const selfplay::GameRecord& game) {
    report.setups[0].add(game);
    return true;
  };
  selfplay::Batch batch{{*setup}, games, scheduled, on_game};
  if (options.dry_run) {
    return (options.record_given ? check_record_folder(options.record) : Result<void>())
        .and_then([&] { return check_batch(batch, options.batch); })
        .and_then([&] { return print(fmt::format(R"({{"setup":"{}","games":{}}})", id_of(*setup), games)); });
  }
  if (options.record_given) {
    const auto archive = open_archive(options.record, record::Archive::Pace::kPatient);
    if (!archive) return error_of(archive);
    batch.hooks.wrap = selfplay::recorded_into(*archive, build_name());
  }
  return run_batch(std::move(batch), options.batch, false)
      .and_then([&] { return print(options.batch.json ? report_json(report) : report_text(report)); })
      .and_then([&] { return *keeper ? (*keeper)->finish() : Result<void>(); });
}

std::vector<Option> options_of(SelfplayOptions& o) {
  std::vector<Option> options = {
      {"--games", &o.games, "How many games (default 1)", false, 1, 1'000'000'000},
      takes_json({"--policy", &o.policy,
                  "Both teams' policy: a name, JSON, a JSON file, or a command with {url} in it"}),
  };
  for (const arena::GameKind* kind : arena::game_kinds()) {
    for (const char* name : kind->teams) {
      TeamOption& team = o.teams[name];
      options.push_back(takes_json({fmt::format("--{}", name), &team.policy,
                                    fmt::format("The policy of that team alone, in {}", kind->name), false, 0,
                                    0, &team.given}));
    }
  }
  options.insert(
      options.end(),
      {
          {"--seat", &o.seats, "N=POLICY puts that in seat N, from 0, whatever its role; it may be repeated"},
          {"--shard", &o.shard, "I/N plays only part I of N, from 1; `merge` joins the parts"},
          {"--record", &o.record, "Keep a log of each bot's every game in this folder", false, 0, 0,
           &o.record_given},
          {"--learn", &o.learn, "Have the bots learn the ship from game to game, and keep that in this pack",
           false, 0, 0, &o.learn_given},
          {"--dry-run", &o.dry_run, "Check the call, and print the setup's id and the number of games"},
      });
  return options;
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
      .options = o.batch.with(options_of(o)),
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
