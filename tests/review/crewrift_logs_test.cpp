// The commands that read logs, on the real server's streams and on logs made from them.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "bot/policy_file.h"
#include "bot/recording/recorder.h"
#include "engine/crewrift/definition.h"
#include "engine/games.h"
#include "engine/logs/export.h"
#include "engine/logs/perceive.h"
#include "engine/logs/replay.h"
#include "record/archive.h"
#include "review/draw/map_view.h"
#include "tests/support/paths.h"

namespace crewpilot::crewrift {
namespace {
namespace fs = std::filesystem;

class CrewriftLogs : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_GAME_DATA(); }

  static fs::path recorded(const std::string& file) {
    return test::game_data().parent_path() / "crewrift/recordings" / file;
  }
  [[nodiscard]] review::SeatLog opened(const fs::path& file) const {
    return review::open_seat_log(context_.games, file, {}, context_.warn).value();
  }
  [[nodiscard]] Result<std::vector<std::string>> perceived(const fs::path& file,
                                                           const char* game = "") const {
    std::vector<std::string> lines;
    const auto keep = [&](const std::string& line) { return lines.push_back(line), Result<void>(); };
    return engine::perceive(context_, {file, {.game = game}}, keep).map([&] { return lines; });
  }
  [[nodiscard]] fs::path exported(const fs::path& log, const std::string& name,
                                  engine::RangeOptions range) const {
    return engine::export_log(context_, {.log = log, .output = folder_.path() / name, .range = range})
        .value();
  }
  [[nodiscard]] Result<void> replayed(const engine::ReplayOptions& options) const {
    return engine::replay(context_, options, [](const std::string&) { return Result<void>(); });
  }

  // The log of a bot that is sent a stream, and passes over some of its frames.
  [[nodiscard]] fs::path log_of(const fs::path& stream) const {
    const LoadedPolicy policy = load_policy(definition(), "default").value();
    const auto archive =
        record::Archive::open({folder_.path(), record::Archive::Pace::kPatient, context_.warn}).value();
    const auto open = [&] {
      std::vector<std::unique_ptr<record::Sink>> sinks;
      sinks.push_back(archive->begin(
          "log", {.game = "crewrift", .seed = 5, .settings = policy.json, .definition = &definition()}));
      return sinks;
    };
    Recorder bot(policy.make_bot({}, 5), open, false);
    int frames = 0;
    EXPECT_TRUE(review::read_dump(context_.games, stream, {}, [&](Message message) {
      bot.observe(message);
      if (++frames % 11 != 0) bot.act();
      return Result<void>();
    }));
    return folder_.path() / "log.sqlite";
  }

  const test::TempDir folder_;
  const engine::Context context_{.games = engine::built_in_games(),
                                 .warn = [](const std::string& line) { ADD_FAILURE() << line; }};
};

TEST_F(CrewriftLogs, ALogWithAReconnectionReplaysAndGivesItsStreamBack) {
  const fs::path stream = recorded("reconnect/stream-2.bin.zst");
  const fs::path log = log_of(stream);
  EXPECT_LT(file_size(log), 2 * file_size(stream));
  EXPECT_TRUE(replayed({{log}}));
  EXPECT_FALSE(replayed({{log}, "idle"}));
  EXPECT_EQ(std::ranges::count(opened(log).track->events(), "reconnected", &record::Event::kind), 1);

  const std::vector<std::string> lines = perceived(stream).value();
  EXPECT_THAT(lines.front(), testing::HasSubstr(R"("tick":)"));
  EXPECT_TRUE(perceived(log).value() == lines);
  EXPECT_TRUE(perceived(exported(log, "all.bin", {}), "crewrift").value() == lines);
  const std::vector<std::string> part = perceived(exported(log, "part.bin", {900, 909})).value();
  ASSERT_EQ(part.size(), 10);
  EXPECT_EQ(nlohmann::json::parse(part[9])["position"], nlohmann::json::parse(lines[909])["position"]);
}

TEST_F(CrewriftLogs, ACutFromTheMiddleOfTheStreamReplaysAndLooksTheSame) {
  const fs::path log = log_of(recorded("solo/stream-0.bin.zst"));
  for (const bool fresh : {false, true}) {
    const fs::path cut = folder_.path() / (fresh ? "fresh.sqlite" : "cut.sqlite");
    ASSERT_TRUE(replayed({.logs = {log}, .cut = cut, .range = {500, 530}, .fresh = fresh}));
    EXPECT_TRUE(replayed({{cut}}));
    const review::SeatLog kept = opened(cut);
    EXPECT_TRUE(kept.track->whole_message(kept.track->frames() - 1) == opened(log).track->whole_message(530));
    EXPECT_EQ(kept.track->map()->source.stations.size(), 41);
  }
}

TEST_F(CrewriftLogs, AStreamOpensWithItsMapAndTellsWhatHappened) {
  const review::SeatLog dump = opened(recorded("prime/stream-6.bin.zst"));
  const auto episode = nlohmann::json::parse(test::bytes_of(recorded("prime/episode.json")));
  std::map<std::string, std::vector<int>> real;
  for (const auto& event : episode["events"]) {
    if (event["event"] != "kill" || event["slot"] == 6) real[event["event"]].push_back(event["tick"]);
  }
  std::map<std::string, std::vector<int>> told;
  for (const record::Event& event : dump.track->events())
    told[event.kind].push_back(dump.track->at(event.frame)->mind.tick.value());
  std::erase(real["kill"], real["game_over"].at(0));  // The last kill is on no frame.
  ASSERT_FALSE(real["kill"].empty());
  EXPECT_EQ(told["killed"], real["kill"]);
  EXPECT_EQ(told["meeting"].size(), real["button"].size() + real["report"].size());
  EXPECT_EQ(told["game_over"], real["game_over"]);

  // Away from the viewer's sprite, the picture is the map wherever it is not in shadow.
  const std::vector<Rgb> map = review::map_picture(dump.presentation(), *dump.track);
  ASSERT_EQ(map.size(), dump.track->map()->source.bounds().area());
  const int frame = 1000;
  const WorldPos camera = dump.track->at(frame)->mind.position.value() - Offset{64, 64};
  const review::Canvas picture(dump.presentation(), dump.track->whole_message(frame));
  int same = 0;
  picture.bounds().for_each([&](review::CanvasPos p) {
    same += picture.at(p) == map.at((camera.y + p.y) * dump.track->map()->source.bounds().w + camera.x + p.x)
                ? 1
                : 0;
  });
  EXPECT_GT(same, picture.bounds().area() / 3);
  EXPECT_LT(same, picture.bounds().area() - 100);
}

TEST_F(CrewriftLogs, PerceiveRefusesWhatItCannotReadInOneLine) {
  const fs::path stream = recorded("solo/stream-0.bin.zst");
  const std::string headless = stream_record(9, opened(stream).track->at(9)->message);
  const std::tuple<fs::path, const char*, const char*> cases[] = {
      {stream, "among-them", "no messages of Among Them"},
      {folder_.write("headless", headless), "", "does not give the map"},
      {folder_.write("cut", test::bytes_of(stream).substr(0, 90'000)), "", "cut short"},
      {folder_.write("frames", std::string(2 * kFrameBytes, '\0')), "crewrift", "does not give the map"},
      {recorded("solo/episode.json"), "crewrift", "JSON"}};
  for (const auto& [file, game, cause] : cases) {
    const Error error = perceived(file, game).error();
    EXPECT_EQ(error.kind, Error::Kind::kBadInput);
    EXPECT_THAT(error.message, testing::AllOf(testing::StartsWith(file), testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace crewpilot::crewrift
