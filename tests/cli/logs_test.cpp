// --record, export, replay and perceive on logs, as a user runs them.
#include <gmock/gmock.h>
#include <csignal>

#include "base/files.h"
#include "base/random.h"
#include "engine/games.h"
#include "net/url.h"
#include "record/log_reader.h"
#include "tests/support/logs.h"
#include "tests/support/mock_server.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string short_game(const std::string& more) { return "{" + more + "," + (kShortGame + 1); }

void await_frames(const fs::path& folder, int frames) {
  EXPECT_TRUE(eventually([&] {
    const auto files = review::logs_in(folder);
    const auto log = files.and_then([](const auto& all) { return record::open_log(all.front()); });
    return log && (*log)->frames() >= frames;
  }));
}

// Counts them as a spectator.
void await_ticks(Process& server, int ticks) {
  RawSocket socket = RawSocket::dial(net::parse_url(url_of(server)).value().port);
  socket.request_websocket(fmt::format("/player?name=spectator-{}", ticks));
  for (int tick = 0; tick < ticks; ++tick) ASSERT_TRUE(socket.read_message());
}

TEST(Record, KeepsALogForEachBotAndGameThatReplaysAndHoldsNoToken) {
  const TempDir folder;
  const std::string config =
      short_game(R"("minPlayers": 2, "maxGames": 2, "gameOverTicks": 9, "tokens": ["SECRET1", "SECRET2"])");
  const auto play = [&](const std::vector<std::string>& more) {
    Process server =
        start_crewpilot({"serve", "--port", "0", "--lockstep", "--patience", "300", "--config", config});
    std::vector<std::string> words = {
        "play",          url_of(server),           "--bots=2", "--slot=0", "--seed=1",
        "--name=../a b", "--token=SECRET1,SECRET2"};
    words.insert(words.end(), more.begin(), more.end());
    const Finished bots = run_crewpilot(words);
    EXPECT_EQ(bots.exit_code, 0) << bots.err;
    std::string results = server.wait().out;
    EXPECT_EQ(lines_of(results).size(), 2);
    return results;
  };
  EXPECT_EQ(play({"--record", folder.path()}), play({}));

  const std::vector<fs::path> logs = review::logs_in(folder.path()).value();
  ASSERT_EQ(logs.size(), 4);
  for (const fs::path& log : logs) {
    EXPECT_THAT(log.filename(), testing::MatchesRegex("[0-9-]+___a_b-[12]-game-[12].sqlite"));
    EXPECT_THAT(bytes_of(log), Not(HasSubstr("SECRET")));
    EXPECT_EQ(review::open_game(engine::built_in_games(), {log}, {}, {}).value().seat_logs.size(), 2);
  }
  const Finished replay = run_crewpilot({"replay", folder.path()});
  EXPECT_EQ(replay.exit_code, 0) << replay.out;
  EXPECT_THAT(lines_of(replay.out),
              testing::AllOf(testing::SizeIs(4), testing::Each(HasSubstr("are the same"))));
}

TEST(Record, ALogWithBunchedFramesOpensAndReplaysAfterAKill) {
  Random random(1);
  for (int trial = 0; trial < 3; ++trial) {
    const TempDir folder;
    Process server = start_crewpilot({"serve", "--port", "0", "--fps", "400", "--config",
                                      R"({"minPlayers": 1, "startWaitTicks": 1, "roleRevealTicks": 1})"});
    Process bot = start_crewpilot({"play", url_of(server), "--record", folder.path()});
    await_frames(folder.path(), 24);
    bot.signal(SIGSTOP);
    await_ticks(server, 60);
    bot.signal(SIGCONT);
    await_frames(folder.path(), 200);
    await_ticks(server, random.below(40));
    bot.signal(SIGKILL);
    bot.wait();

    const fs::path log = review::logs_in(folder.path()).value().front();
    const Finished replay = run_crewpilot({"replay", log});
    EXPECT_EQ(replay.exit_code, 0) << replay.out;
    EXPECT_EQ(replay.err, "");
    const Finished data = run_crewpilot({"export", log, "--format", "jsonl"});
    EXPECT_GE(lines_of(data.out).size(), 200);
    EXPECT_THAT(data.out, HasSubstr(R"("acted":false)"));
  }
}

TEST(Record, AFullDiskStopsTheLogAndNotTheBot) {
  const TempDir folder;
  Process server = start_crewpilot({"serve", "--port", "0", "--lockstep", "--patience", "300", "--config",
                                    short_game(R"("minPlayers": 1, "maxGames": 1)")});
  // The limit is in blocks of 512 bytes.
  const Finished bot = Process({"/bin/sh", "-c", R"(ulimit -f 200 && exec "$@")", "sh", program(), "play",
                                url_of(server), "--record", folder.path()})
                           .wait();
  EXPECT_EQ(bot.exit_code, 0) << bot.err;
  EXPECT_THAT(bot.out, HasSubstr(R"("games":1)"));
  EXPECT_THAT(
      lines_of(bot.err),
      testing::Contains(testing::AllOf(StartsWith("warning: "), HasSubstr("the recording stops"))).Times(1));
  const Finished replay = run_crewpilot({"replay", folder.path()});
  EXPECT_EQ(replay.exit_code, 0);
  EXPECT_EQ(replay.err, "");
}

TEST(Record, SelfPlayOnTheSkeldIsSmallAndNeedsNoMapToRead) {
  REQUIRE_GAME_DATA();
  const TempDir folder;
  const std::vector<std::string> words = {"selfplay", "--map", game_data(), "--seed", "3", "--json"};
  std::vector<std::string> recording = words;
  recording.insert(recording.end(), {"--record", folder.path()});
  EXPECT_EQ(run_crewpilot(recording).out, run_crewpilot(words).out);
  const review::GameLogs game = review::open_game(engine::built_in_games(), {folder.path()}, {}, {}).value();
  ASSERT_EQ(game.seat_logs.size(), 8);
  for (const review::SeatLog& seat_log : game.seat_logs)
    EXPECT_LE(fs::file_size(seat_log.name),
              200'000 + 1'000'000L * seat_log.track->frames() / (60 * kTicksPerSecond));

  const review::SeatLog& seat_log = game.seat_logs[0];
  EXPECT_EQ(run_crewpilot({"replay", seat_log.name}).exit_code, 0);
  const int frame = *seat_log.start() + 50;
  const WorldPos truth = seat_log.track->at(frame)->truth[0].at;
  EXPECT_THAT(lines_of(run_crewpilot({"perceive", seat_log.name}).out).at(frame),
              HasSubstr(fmt::format(R"("position":[{},{}])", truth.x, truth.y)));
}

TEST(Export, WritesEveryFormatAndReplacesNothing) {
  const TempDir folder;
  const struct {
    std::string name;
    std::vector<std::string> options;
    std::string made, start;
  } cases[] = {
      {"a.html", {}, "a.html", "<!doctype html>"},
      {"a.png", {"--frame=3", "--overlays"}, "a.png", "\x89PNG"},
      {"sheet.png", {"--layers=all", "--every=10"}, "sheet.png", "\x89PNG"},
      {"frames", {"--from=28"}, "frames/frame-000029.png", "\x89PNG"},
      {"a.gif", {"--to=2", "--overlays"}, "a.gif", "GIF89a"},
      {"a.jsonl", {"--from=7"}, "a.jsonl", R"({"frame":7,)"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.name);
    std::vector<std::string> words = {"export", sample("v1-log.sqlite"), "-o", folder.path() / c.name};
    words.insert(words.end(), c.options.begin(), c.options.end());
    EXPECT_EQ(run_crewpilot(words).exit_code, 0);
    EXPECT_THAT(bytes_of(folder.path() / c.made), StartsWith(c.start));
    folder.write(c.made, "mine");
    EXPECT_EQ(run_crewpilot(words).exit_code, 2);
    EXPECT_EQ(bytes_of(folder.path() / c.made), "mine");
  }
  EXPECT_EQ(
      run_crewpilot({"export", sample("v1-log.sqlite"), "-o", folder.path() / "a.html", "--force"}).exit_code,
      0);
  EXPECT_THAT(bytes_of(folder.path() / "a.html"), HasSubstr("It kills"));
}

TEST(Export, RawFramesOpenAgainAsADump) {
  const TempDir folder;
  const std::string dump = folder.path() / "frames.bin";
  ASSERT_EQ(run_crewpilot({"export", sample("v1-log.sqlite"), "-o", dump}).exit_code, 0);
  EXPECT_EQ(fs::file_size(dump), 30 * kFrameBytes);
  EXPECT_EQ(run_crewpilot({"export", dump, "--format=raw", "-o", "-"}).out, bytes_of(dump));
  EXPECT_EQ(lines_of(run_crewpilot({"export", dump, "--format=jsonl"}).out).size(), 30);
  EXPECT_THAT(run_crewpilot({"export", dump, "--format=html", "-o", "-"}).out,
              HasSubstr("from a frame dump"));
  EXPECT_THAT(run_crewpilot({"replay", dump}).err, HasSubstr("it is not a log"));
}

TEST(Export, HandsAnMp4ToFfmpegOrSaysThatItIsMissing) {
  const TempDir folder;
  const std::vector<std::string> words = {"export", sample("v1-log.sqlite"), "--to=2", "--scale=1",
                                          "-o",     folder.path() / "a.mp4"};
  const std::string path = "PATH=" + folder.path().string();
  const Finished without = run_crewpilot(words, {path});
  EXPECT_EQ(without.exit_code, 1);
  EXPECT_THAT(lines_of(without.err), ElementsAre(HasSubstr("needs ffmpeg")));
  EXPECT_TRUE(fs::is_empty(folder.path()));

  fs::permissions(folder.write("ffmpeg",
                               "#!/bin/sh\ncase $* in *-xerror*) ;; *) exit 1 ;; esac\n"
                               "for last; do :; done\n/bin/cat >\"${last#file:}\"\n"),
                  fs::perms::owner_all);
  EXPECT_EQ(run_crewpilot(words, {path}).exit_code, 0);
  EXPECT_EQ(fs::file_size(folder.path() / "a.mp4"), 3 * 128 * 128 * 3);
}

TEST(Logs, AWrongCallGetsOneLineAndExitsWithTwo) {
  const TempDir folder;
  const std::string empty = folder.write("empty", "");
  const std::string junk = folder.write("junk/a.sqlite", std::string(2 * kFrameBytes, 'x'));
  const std::string copy = folder.write("copy.db", bytes_of(sample("v1-log.sqlite")));
  const struct {
    std::vector<std::string> arguments;
    std::string cause;
  } cases[] = {
      {{"review", empty}, "empty"},
      {{"export", empty}, "empty"},
      {{"replay", empty}, "empty"},
      {{"export", junk}, "not a log"},
      {{"perceive", junk}, "not a log"},
      {{"review", folder.path()}, "no log in it"},
      {{"review", sample("v1-log.sqlite"), "--layers", "rout"}, "no layer \"rout\""},
      {{"export", sample("v1-log.sqlite"), "--frame", "30"}, "it has 0 to 29"},
      {{"export", sample("v1-log.sqlite"), "--from", "9", "--to", "3"}, "swap them"},
      {{"export", sample("v1-log.sqlite"), "-o", "a.doc"}, "names no format"},
      {{"export", sample("v1-log.sqlite"), "--format", "png", "-o", folder.path() / "a.png"}, "one frame"},
      {{"export", copy, "--format", "raw", "-o", copy, "--force"}, "being exported"},
      {{"replay", sample("v1-log.sqlite"), "--cut", copy}, "there already"},
      {{"replay", sample("v1-log.sqlite"), "--fresh"}, "--cut"},
      {{"replay", sample("v1-log.sqlite"), "--policy", "nonesuch"}, "nonesuch"},
      {{"selfplay", "--record", empty}, "a folder that can be written"},
      {{"selfplay", "--record", ""}, "--record is empty"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.cause);
    const Finished run = run_crewpilot(c.arguments);
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(lines_of(run.err), ElementsAre(HasSubstr(c.cause)));
  }
}

TEST(Replay, ExitsWithOneAtADifferenceAndWarnsOfACutLog) {
  const TempDir folder;
  ASSERT_EQ(
      run_crewpilot({"selfplay", "--config", short_game(R"("minPlayers": 1)"), "--record", folder.path()})
          .exit_code,
      0);
  const fs::path log = review::logs_in(folder.path()).value().front();
  const Finished changed = run_crewpilot({"replay", log, "--policy", "idle"});
  EXPECT_EQ(changed.exit_code, 1);
  EXPECT_THAT(changed.out, HasSubstr("first difference at frame"));

  fs::resize_file(log, fs::file_size(log) * 3 / 4);
  const Finished cut = run_crewpilot({"replay", log});
  EXPECT_EQ(cut.exit_code, 0);
  EXPECT_THAT(lines_of(cut.err), ElementsAre(StartsWith("warning: ")));
}

}  // namespace
}  // namespace crewpilot::test
