// `report` on results, logs and replays, as a user runs it.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "record/database.h"
#include "review/report/watch_list.h"
#include "tests/support/batches.h"
#include "tests/support/crewrift_recording.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {

class ReportCli : public testing::Test {
 protected:
  using Words = std::vector<std::string>;
  using Json = nlohmann::json;

  // Short games in which the crew nearly always lose.
  static constexpr const char* kDeadly =
      R"({"killCooldownTicks": 120, "startWaitTicks": 0, "roleRevealTicks": 5})";

  [[nodiscard]] std::string file(const std::string& name) const { return folder_.path() / name; }
  static std::string succeed(const Words& words) {
    const Finished run = run_crewpilot(words);
    EXPECT_EQ(run.exit_code, 0) << run.err;
    return run.out;
  }
  static Json report(Words words) {
    words.insert(words.begin(), {"report", "--json"});
    return Json::parse(succeed(words));
  }
  // In the test's folder, with our program on the path.
  [[nodiscard]] Finished shell(const std::string& command) const {
    return Process({"/bin/bash", "-c", R"(cd "$1" && PATH="$2:$PATH" && eval "$3")", "bash", folder_.path(),
                    program().parent_path(), command})
        .wait();
  }
  // The same frame of the same log as the command would open in a window.
  [[nodiscard]] Json frame_opened_by(std::string command) const {
    const Finished run = shell(command.replace(command.find("review"), 6, "export --format jsonl"));
    EXPECT_EQ(run.exit_code, 0) << command << run.err;
    return Json::parse(run.out);
  }
  static std::string query(const std::string& path, const std::string& sql) {
    const record::Database db(path, record::Database::Mode::kRead);
    std::string text;
    for (record::Statement rows = db.prepare(sql.c_str()); rows.step();)
      text += (text.empty() ? "" : "|") + rows.bytes(0);
    return text;
  }

  TempDir folder_;
};

TEST_F(ReportCli, ItsCommandsPlayALeaguesGameAgainAndOpenItAtTheMoment) {
  succeed({"league", "a'; touch made; '=idle", R"(b={"policy":"baseline","nav":{"look_ahead":9}})",
           "--filler", "baseline", "--game", "crewrift", "--config", kDeadly, "--jitter", "1", "--bot-seed",
           "5", "--games", "2", "--results", file("league")});
  const Json watch = report({file("league")})["watch"].at(0);
  const Finished played = shell(watch["commands"].at(0).get<std::string>() + " --results again");
  ASSERT_EQ(played.exit_code, 0) << played.err;
  const Json again = Json::parse(bytes_of(file("again")));
  int found = 0;
  for (const std::string& line : lines_of(bytes_of(file("league"))))
    found += Json::parse(line)["account"] == again["account"] ? 1 : 0;
  EXPECT_EQ(found, 1);
  const Json frame = frame_opened_by(watch["commands"].at(1));
  EXPECT_EQ(frame["self"], again["account"]["players"][watch["seat"].get<int>()]);
  EXPECT_EQ(frame["frame"], watch["frame"].get<int>() - 48);
  EXPECT_FALSE(std::filesystem::exists(file("made")));
}

TEST_F(ReportCli, AnyTextIsOneWordToTheShell) {
  for (const std::string text :
       {"", "plain", "a b", "it's", "$(touch made) `touch made` !! * ~ \\", "line\none\x1b[m", "=ls"}) {
    EXPECT_EQ(shell("printf '[%s]' " + review::shell_word(text)).out, "[" + text + "]");
    EXPECT_EQ(review::shell_word(text).find_first_of("\n\x1b"), std::string::npos);
  }
}

TEST_F(ReportCli, LogsGiveWhatTheResultsDoAndOlderLogsNearlySo) {
  const std::string logs = file("my 'logs'");
  succeed({"selfplay", "--game", "crewrift", "--crew", "baseline", "--config", kDeadly, "--results",
           file("games"), "--record", logs});
  const Json from_logs = report({logs, "--database", logs + "/all.sqlite"});
  EXPECT_EQ(from_logs["setups"], report({file("games")})["setups"]);
  EXPECT_EQ(frame_opened_by(from_logs["watch"].at(0)["commands"].at(0))["frame"],
            from_logs["watch"][0]["frame"].get<int>() - 48);
  EXPECT_EQ(query(logs + "/all.sqlite", "SELECT count(*) FROM decisions WHERE seat = 3"),
            query(logs + "/seed-" + Json::parse(bytes_of(file("games")))["seed"].dump() + "-slot-3.sqlite",
                  "SELECT count(*) FROM decisions"));

  // As a live server would leave them: with no results line and no true events.
  for (const std::filesystem::path& log : std::filesystem::directory_iterator(logs)) {
    if (log.filename() == "all.sqlite") continue;
    record::Database(log, record::Database::Mode::kWrite)
        .run(
            "DELETE FROM meta WHERE key IN ('slot', 'match'); DROP TABLE result; DELETE FROM events WHERE "
            "truth;"
            "UPDATE meta SET value = 'host:1' WHERE key = 'server'");
  }
  const Finished run = run_crewpilot({"report", logs, "--json"});
  EXPECT_EQ(run.err, "");
  const Json live = Json::parse(run.out)["setups"].at(0);
  EXPECT_EQ(live["games"], 1);
  EXPECT_TRUE(live["standings"][0]["score"]["mean"].is_null());
  for (const char* key : {"/0/lost", "/0/won", "/0/votes/skipped", "/0/reports", "/1/seats"})
    EXPECT_EQ(live["profiles"].at(Json::json_pointer(key)),
              from_logs["setups"][0]["profiles"].at(Json::json_pointer(key)))
        << key;
  // A kill that ends the game is on no frame.
  const Json account = Json::parse(bytes_of(file("games")))["account"];
  const auto shown =
      std::ranges::count_if(account["kills"], [&](const Json& kill) { return kill[0] != account["end"]; });
  EXPECT_EQ(live["profiles"][0]["deaths"]["count"], shown);
  EXPECT_EQ(live["profiles"][1]["kills"]["count"], shown);
}

TEST_F(ReportCli, AReplaysAccountAgreesWithItsServersResultsAndItsCommandOpensTheSeat) {
  REQUIRE_GAME_DATA();
  const std::string replay = crewrift_data() / "replays/prime-mixed.bitreplay";
  const Json results =
      Json::parse(bytes_of(crewrift_data() / "recordings/prime-mixed/episode.json"))["results"];
  const Json json = report({replay, "--map", crewrift_data(), "--database", file("db")});
  for (const auto& [key, rows] : {std::pair{"kills", "events WHERE kind = 'kill' AND"},
                                  {"vote_players", "votes WHERE choice = 'player' AND"},
                                  {"vote_skip", "votes WHERE choice = 'skip' AND"},
                                  {"vote_timeout", "votes WHERE choice = 'missed' AND"}}) {
    EXPECT_EQ(
        query(file("db"),
              fmt::format("SELECT (SELECT count(*) FROM {} seat = s.seat) FROM seats s ORDER BY seat", rows)),
        fmt::format("{}", fmt::join(results[key].get<std::vector<int>>(), "|")))
        << key;
  }
  EXPECT_EQ(frame_opened_by(json["watch"].at(0)["commands"].at(0))["self"],
            query(file("db"), "SELECT color FROM seats WHERE seat = " + json["watch"][0]["seat"].dump()));
}

TEST_F(ReportCli, StrangersTextStaysTextInThePageTheDatabaseAndTheTerminal) {
  const std::string hostile = "<script>'\"); DROP TABLE seats;--\x1b[2J\u202e{}%s\n$(touch made)";
  Json line = Json::parse(lines_of(bytes_of(sample("v1-account.jsonl"))).at(0));
  Json& account = line["account"];
  for (int seat = 0; seat < 8; ++seat) {
    line["entrants"][seat] = line["seats"]["policy"][seat] = hostile;
    account["players"][seat] = hostile;
  }
  line["setup"]["map"] = line["setup"]["map_id"] = line["setup"]["id"] = account["ending"] = hostile;
  account["time"][hostile] = account["tasks_left"];
  for (Json& kill : account["kills"]) kill[5] = hostile;
  for (Json& meeting : account["meetings"]) {
    meeting["chat"] = Json::array({Json::array({1, 0, hostile})});
    for (Json& vote : meeting["votes"]) vote[3] = hostile;
  }
  const std::string games = folder_.write("games", line.dump() + "\n");
  const std::string text = succeed({"report", games, "--html", file("page"), "--database", file("db")});
  EXPECT_THAT(text, testing::HasSubstr("DROP TABLE"));
  for (const char* raw : {"\x1b", "\u202e", "\n$(touch"}) EXPECT_EQ(text.find(raw), std::string::npos);
  EXPECT_THAT(bytes_of(file("page")), testing::AllOf(testing::HasSubstr("&#60;script&#62;"),
                                                     testing::Not(testing::HasSubstr("<script")),
                                                     testing::Not(testing::HasSubstr("'\");"))));
  EXPECT_EQ(query(file("db"), "SELECT DISTINCT player FROM seats"), hostile);
  EXPECT_EQ(query(file("db"), "SELECT DISTINCT text FROM events WHERE kind = 'chat'"), hostile);
  EXPECT_NE(shell(report({games})["watch"].at(0)["commands"].at(0)).exit_code, 0);
  EXPECT_FALSE(std::filesystem::exists(file("made")));

  line["seats"]["policy"][0] = "touch made {url}";
  EXPECT_EQ(report({folder_.write("program", line.dump() + "\n")})["watch"].at(0)["commands"], Json::array());
}

TEST_F(ReportCli, ADatabaseReplacesOnlyAnEarlierOneAndOnlyWhenItIsWhole) {
  const std::string games = sample("v1-account.jsonl");
  const std::string db = folder_.write("out/db", bytes_of(sample("v1-report.db")));
  const Finished cut =
      run_crewpilot({"report", games, folder_.write("bad", "{\"seed\":1}\nmore\n"), "--database", db});
  EXPECT_EQ(cut.exit_code, 2);
  EXPECT_EQ(bytes_of(db), bytes_of(sample("v1-report.db")));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(file("out")), {}), 1);

  succeed({"report", games, sample("v1-selfplay.jsonl"), "--database", db});
  EXPECT_EQ(query(db, "SELECT ending IS NULL FROM games"), "0|1");
  for (const char* sql :
       {"PRAGMA user_version", "SELECT count(*) FROM votes",
        "SELECT t.name || c.name || c.type FROM sqlite_master t, pragma_table_info(t.name) c"})
    EXPECT_EQ(query(db, sql), query(sample("v1-report.db"), sql));

  record::Database(db, record::Database::Mode::kWrite).run("CREATE TABLE my_notes (text)");
  for (const std::string& taken : Words{db, folder_.write("log.sqlite", bytes_of(sample("v1-log.sqlite"))),
                                        folder_.write("notes", "text")}) {
    const std::string before = bytes_of(taken);
    const Finished run = run_crewpilot({"report", games, "--database", taken});
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(run.err, testing::HasSubstr("give --database another name"));
    EXPECT_EQ(bytes_of(taken), before);
  }
  EXPECT_EQ(run_crewpilot({"report", games, "--database", file("both"), "--html", file("both")}).exit_code,
            2);
}

TEST_F(ReportCli, AGameWithNoMeetingsSaysHowItEndedAndWhereTheTimeWent) {
  succeed({"selfplay", "--game", "persephone", "--policy", "idle", "--results", file("games")});
  const std::string text = succeed({"report", file("games"), "--database", file("db")});
  EXPECT_THAT(text, testing::AllOf(testing::HasSubstr("drew, no key pair swapped: 1"),
                                   testing::HasSubstr("Where its time went  still"),
                                   testing::HasSubstr("so there are no findings"),
                                   testing::Not(testing::HasSubstr("Votes"))));
  EXPECT_EQ(query(file("db"), "SELECT ending FROM games"), "no_key_pair_swapped");
}

}  // namespace
}  // namespace crewpilot::test
