// `play` against the arena's Persephone's Escape, as real processes.
#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
using testing::HasSubstr;
using testing::Not;

// A tournament of six that sends one game-over frame and closes.
Process start_tournament() {
  return start_crewpilot(
      {"serve", "--game", "persephone", "--port", "0", "--lockstep", "--patience", "300", "--config", R"({
    "mode": "tournament", "tokens": ["t", "u", "v", "w", "x", "y"], "seed": 1, "fastTimers": true,
    "rounds": [{"durationSecs": 8, "psychopomps": 1}, {"durationSecs": 8, "psychopomps": 1}],
    "roles": [{"role": "Hades", "team": "TeamA", "count": 1}, {"role": "Cerberus", "team": "TeamA", "count": 1},
              {"role": "Persephone", "team": "TeamB", "count": 1}, {"role": "Demeter", "team": "TeamB", "count": 1},
              {"role": "Shades", "team": "TeamA", "count": 1}, {"role": "Nymphs", "team": "TeamB", "count": 1}]})"});
}

std::string listening_url(Process& server) {
  const std::string line = server.wait_for_line("listening on ");
  return line.substr(line.rfind(' ') + 1);
}

TEST(PersephonePlay, TellsTheGameFromItsFramesAndExitsWellFromATournament) {
  Process server = start_tournament();
  const std::string url = listening_url(server);
  Process hosted = start_crewpilot({}, {"COWORLD_PLAYER_WS_URL=" + url + "?slot=0&token=t"});
  const Finished rest = run_crewpilot({"play", url, "--game", "persephone", "--bots", "5", "--slot", "1",
                                       "--token", "u,v,w,x,y", "--seed", "1"});
  const Finished alone = hosted.wait();
  EXPECT_EQ(rest.exit_code, 0) << rest.err;
  EXPECT_EQ(alone.exit_code, 0) << alone.err;
  EXPECT_THAT(alone.out, HasSubstr(R"("games":1)"));
  EXPECT_THAT(alone.err, testing::AllOf(HasSubstr("game over: "), Not(HasSubstr("warning"))));
}

TEST(PersephonePlay, RefusesAPolicyOfTheOtherGameWhenItSeesWhichThisIs) {
  Process server = start_tournament();
  const Finished run = run_crewpilot({"play", listening_url(server), "--policy", "worker", "--bots", "6",
                                      "--slot", "0", "--token", "t,u,v,w,x,y"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, testing::AllOf(HasSubstr("plays Persephone's Escape"),
                                      HasSubstr(R"(no policy named "worker")")));
}

}  // namespace
}  // namespace crewpilot::test
