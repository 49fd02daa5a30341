// The slips that people make on a command line. None may lose a file, or be taken for something else.
#include <gmock/gmock.h>
#include <csignal>

#include "base/files.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::string>;

void expect_refusal(const Words& words, const std::string& cause) {
  const Finished run = run_crewpilot(words);
  EXPECT_EQ(run.exit_code, 2) << cause;
  EXPECT_THAT(lines_of(run.err), ElementsAre(HasSubstr(cause)));
}

TEST(Mistakes, GetTheNearestWordAndTheHelpThatApplies) {
  expect_refusal({"selfpaly", "--games", "2"},
                 "no subcommand selfpaly (did you mean selfplay?); see crewpilot --help");
  expect_refusal({"nonesuch"}, "no subcommand nonesuch; see crewpilot --help");
  expect_refusal({"selfplay", "--imposter", "SECRET"},
                 "no option --imposter (did you mean --imposters?); see crewpilot selfplay --help");
  expect_refusal({"bake", "one", "two"}, "the argument two was not expected; see crewpilot bake --help");
  expect_refusal({"review"}, "LOG is required; see crewpilot review --help");
  expect_refusal({"policy", R"({"remarks": 1})"}, R"(no setting "remarks";)");
  expect_refusal({"policy", sample("v1-persephone-policy.json")}, "add --game persephone");
  expect_refusal({"selfplay", "--crew", "./bot --fast"}, "put {url} in a command");
  EXPECT_THAT(run_crewpilot({"help"}).out, HasSubstr("Subcommands:"));
  EXPECT_THAT(run_crewpilot({"help", "bake"}).out, HasSubstr("Usage: crewpilot bake"));
}

TEST(Mistakes, RepeatNoSecret) {
  expect_refusal({"selfplay", "--config", R"({"tokens": "FAKE"})"}, "not ***;");
  expect_refusal({"selfplay", "--config", R"({"slots": {"token": "FAKE"}})"}, R"(not {"token":"***"};)");
  expect_refusal({"selfplay", "--crew", "API_KEY=FAKE ./bot --password FAKE --fast"},
                 "API_KEY=*** ./bot --password *** --fast");
  expect_refusal({"compare", "a", "b", "./bot {url} --token FAKE"}, "--token *** was not expected");
}

TEST(Mistakes, AreNotInTheJsonOfTheExamples) {
  const std::string page = run_crewpilot({"manual"}).out;
  int checked = 0;
  for (auto start = page.find("{\""); start != std::string::npos;
       start = page.find("{\"", start + 1), ++checked) {
    const std::string json = page.substr(start, page.find('}', start) + 1 - start);
    const bool is_config = page.rfind("config", start) > page.rfind(' ', page.rfind(' ', start) - 1);
    const Finished run = is_config ? run_crewpilot({"selfplay", "--config", json, "--dry-run"})
                                   : run_crewpilot({"policy", json});
    EXPECT_EQ(run.err, "") << json;
  }
  EXPECT_GE(checked, 5);
}

TEST(Mistakes, ALeadingZeroIsNotOctal) {
  EXPECT_THAT(run_crewpilot({"export", sample("v1-log.sqlite"), "--frame", "000019", "-o", "-"}).out,
              HasSubstr(R"("frame":19,)"));
  EXPECT_THAT(run_crewpilot({"selfplay", "--seed", "0100", "--config", R"({"maxTicks": 1})", "--results",
                             "/dev/stdout", "--json"})
                  .out,
              HasSubstr(R"("seed":100,)"));
}

TEST(Mistakes, AnEmptyValueOrARepeatedKeyIsNeverSilent) {
  expect_refusal({"selfplay", "--config", ""}, "--config is empty");
  expect_refusal({"merge", sample("v1-selfplay.jsonl"), "-o", ""}, "--output is empty");
  EXPECT_EQ(run_crewpilot({"selfplay", "--dry-run", "--results", ""}).err,
            "warning: --results is empty, so it is ignored\n");

  const TempDir folder;
  const std::string twice = R"({"vent_reach": 1, "nav": {"look_ahead": 9}, "vent_reach": 2})";
  for (const std::string& source : {twice, folder.write("mine.json", twice).string()}) {
    const Finished run = run_crewpilot({"policy", source});
    EXPECT_EQ(run.err, "warning: POLICY has \"vent_reach\" more than once, and only the last counts\n");
    EXPECT_THAT(run.out, HasSubstr(R"("vent_reach": 2)"));
  }
  EXPECT_EQ(run_crewpilot(
                {"selfplay", "--dry-run", "--config", R"({"slots": [{"role": "crew"}, {"role": "crew"}]})"})
                .err,
            "");
}

TEST(Mistakes, InAnOutputsNameOverwriteNothing) {
  const TempDir folder;
  const std::string results = sample("v1-selfplay.jsonl");
  const struct {
    Words words;
    std::string bytes, cause;
  } cases[] = {
      {{"bake", "-o"}, "my notes", "not a map pack"},
      {{"bake", "-o"}, bytes_of(sample("v1-learned.pack")), "what bots have learned"},
      {{"report", results, "--html"}, "<!doctype html>\n<title>My site</title>", "not an earlier page"},
  };
  for (auto [words, bytes, cause] : cases) {
    words.push_back(folder.write("mine.pack", bytes));
    expect_refusal(words, cause);
    EXPECT_TRUE(bytes_of(words.back()) == bytes);
  }
  for (Words words : {Words{"bake", "-o"}, Words{"report", results, "--html"},
                      Words{"replay", sample("v1-log.sqlite"), "--cut"},
                      Words{"export", sample("v1-log.sqlite"), "--force", "-o"}}) {
    words.push_back(folder.path() / "missing" / "a.html");
    expect_refusal(words, "No such file or directory; check the folder");
  }
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(run_crewpilot({"report", results, "--html", folder.path() / "a.html"}).exit_code, 0);
}

TEST(Mistakes, ADashForThePageIsTheOutputAndNotAFile) {
  const std::string results = sample("v1-selfplay.jsonl");
  const TempDir folder;
  ASSERT_EQ(run_crewpilot({"report", results, "--html", folder.path() / "a.html"}).exit_code, 0);
  EXPECT_TRUE(run_crewpilot({"report", results, "--html", "-"}).out ==
              bytes_of(folder.path() / "a.html") + "\n");
  expect_refusal({"report", results, "--html", "-", "--json"}, "drop one");
}

TEST(Mistakes, AnInterruptedExportLeavesNoDraft) {
  const TempDir tools, folder;
  fs::permissions(
      tools.write("ffmpeg", "#!/bin/sh\necho begun >&2\nwhile kill -0 $PPID; do /bin/sleep 0.1; done\n"),
      fs::perms::owner_all);
  const fs::path film = folder.write("a.mp4", "the old one");
  Process run = start_crewpilot({"export", sample("v1-log.sqlite"), "-o", film, "--force"},
                                {"PATH=" + tools.path().string()});
  ASSERT_EQ(run.wait_for_line("begun"), "begun");
  run.signal(SIGINT);
  EXPECT_EQ(run.wait().exit_code, 1);
  EXPECT_EQ(bytes_of(film), "the old one");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace crewpilot::test
