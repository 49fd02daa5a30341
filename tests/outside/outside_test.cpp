#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <fstream>
#include <thread>

#include "game/bitscreen/frame.h"
#include "game/bitscreen/protocol.h"
#include "game/sprite_v1/protocol.h"
#include "selfplay/outside/outside_bot.h"
#include "tests/outside/mock_bot.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace crewpilot::selfplay {
namespace {
using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// However busy the machine is, nobody is late by these.
const OutsideSettings kPatient{.pace = {.probe = 500ms, .answer = 60s, .patience = 60s}};
const OutsideSettings kHasty{.pace = {.probe = 200ms, .answer = 200ms, .patience = 3s}};

std::string mock(const std::string& traits = "") { return "'" CREWPILOT_MOCK_BOT "' {url} " + traits; }

Action tick(Bot& bot, int buttons, test::MockCue cue = test::kPlain) {
  bot.observe(Frame{static_cast<std::uint8_t>(buttons), static_cast<std::uint8_t>(cue)});
  return bot.act();
}

void expect_in_step(OutsideBot& bot, int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    const int buttons = 1 + frame / 2;
    ASSERT_EQ(tick(bot, buttons).buttons.mask(), buttons) << "frame " << frame;
  }
}

TEST(OutsideBot, GetsEachFramesOwnAnswerWhateverItsHabits) {
  for (const char* traits :
       {"", "greets", "pongs-first", "threaded", "deaf", "deaf threaded greets", "consults", "every-frame",
        "every-frame greets consults threaded", "every-frame consults deaf"}) {
    SCOPED_TRACE(traits);
    OutsideBot bot(mock(traits), kBitscreen, 1, kPatient);
    expect_in_step(bot, 40);
    EXPECT_EQ(bot.report().frames, 40);
    EXPECT_EQ(bot.report().late_frames, 0);
    EXPECT_EQ(bot.report().crash, "");
  }
}

// It is given a tick, which on a busy machine may not be enough; with no wait at all it would never keep up.
TEST(OutsideBot, WaitsForOneThatSleepsOverEachFrame) {
  OutsideBot bot(mock("threaded naps"), kBitscreen, 1, kPatient);
  tick(bot, 0);
  int in_step = 0;
  for (int buttons = 1; buttons <= 30; ++buttons) in_step += tick(bot, buttons).buttons.mask() == buttons;
  EXPECT_GT(in_step, 15);
}

TEST(OutsideBot, PlaysOneThatNeverRestsInRealTime) {
  OutsideBot bot(mock("spins"), kBitscreen, 1, {.pace = {.answer = 100ms, .patience = 60s}});
  for (int frame = 0; frame < 2000 && tick(bot, 5).buttons.none(); ++frame) continue;
  EXPECT_EQ(tick(bot, 5).buttons.mask(), 5);
  EXPECT_EQ(bot.report().crash, "");
}

TEST(OutsideBot, PassesOnChatOnceAndNeverARestart) {
  OutsideBot bot(mock(), kBitscreen, 1, kPatient);
  EXPECT_EQ(tick(bot, 3, test::kTalk), (Action{Buttons::from_mask(3), "red sus"}));
  EXPECT_EQ(tick(bot, 3, test::kRestart), (Action{Buttons::from_mask(3), ""}));
}

TEST(OutsideBot, KeepsInStepWhetherOrNotItSaysReady) {
  for (const char* traits :
       {"", "readies", "readies greets threaded", "readies deaf", "readies every-frame"}) {
    SCOPED_TRACE(traits);
    OutsideBot bot(mock("sprites ") + traits, sprite_v1::kProtocol, 1, kPatient);
    expect_in_step(bot, 24);
    for (int buttons = 40; buttons < 50; ++buttons)
      ASSERT_EQ(tick(bot, buttons, test::kWithhold).buttons.mask(), buttons);
    expect_in_step(bot, 24);
    EXPECT_EQ(bot.report().late_frames, 0);
    EXPECT_EQ(bot.report().crash, "");
  }
}

// No other sign could tell when these are done: one never rests, and the other rests too soon.
TEST(OutsideBot, TakesReadyAsTheEndOfItsAnswer) {
  for (const char* traits : {"spins threaded", "consults threaded"}) {
    SCOPED_TRACE(traits);
    OutsideBot bot(mock("sprites readies ") + traits, sprite_v1::kProtocol, 1,
                   {.pace = {.probe = 60s, .answer = 2s}});
    expect_in_step(bot, 24);
    EXPECT_EQ(tick(bot, 3, test::kTalk), (Action{Buttons::from_mask(3), "red sus"}));
  }
}

// Each stall is far longer than the arena waits for a mere sign.
const OutsideSettings kPatientOnlyWithTheBusy{.pace = {.probe = 100ms, .answer = 100ms, .patience = 60s}};

TEST(OutsideBot, WaitsForOneThatStallsAsItStarts) {
  for (const char* traits : {"dawdles", "dawdles deaf"}) {
    SCOPED_TRACE(traits);
    OutsideBot bot(mock(traits), kBitscreen, 1, kPatientOnlyWithTheBusy);
    expect_in_step(bot, 12);
    EXPECT_EQ(bot.report().late_frames, 0);
  }
}

TEST(OutsideBot, WaitsForOneThatIsPlainlyStillBusy) {
  const struct {
    const char* traits;
    test::MockCue cue;
  } cases[] = {
      {"", test::kStall},          {"every-frame", test::kStall},           {"readies", test::kStall},
      {"threaded", test::kPonder}, {"every-frame threaded", test::kPonder}, {"deaf", test::kPonder},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.traits);
    OutsideBot bot(mock("sprites ") + c.traits, sprite_v1::kProtocol, 1, kPatientOnlyWithTheBusy);
    for (int frame = 0; frame < 12; ++frame) tick(bot, 1);
    const std::int64_t late = bot.report().late_frames;
    EXPECT_EQ(tick(bot, 2, c.cue).buttons.mask(), 2);
    EXPECT_EQ(bot.report().late_frames, late);
    EXPECT_EQ(bot.report().crash, "");
  }
}

// It pongs and rests, so it might as well be a bot that sends nothing on this screen.
TEST(OutsideBot, CountsLateFramesAndThenIsInStepAgain) {
  OutsideBot bot(mock("every-frame threaded"), kBitscreen, 1, {.pace = {.answer = 300ms, .patience = 60s}});
  for (int frame = 0; frame < 12; ++frame) tick(bot, 1);
  EXPECT_EQ(tick(bot, 2, test::kStall).buttons.mask(), 1);
  EXPECT_GT(bot.report().late_frames, 0);
  for (std::int64_t late = 0; late < bot.report().late_frames; tick(bot, 2)) late = bot.report().late_frames;
  expect_in_step(bot, 4);
  EXPECT_EQ(bot.report().crash, "");
}

TEST(OutsideBot, InRealTimeLetsNoMoreFramesPassThanALiveServerWould) {
  OutsideBot bot(mock("threaded"), kBitscreen, 1, {.pace = {.real_time = true}});
  tick(bot, 0);
  tick(bot, 0);
  int frames = 0;
  for (Action answer = tick(bot, 2, test::kStall); answer.buttons.none(); answer = tick(bot, 2)) ++frames;
  EXPECT_LE(frames, 2 * test::kMockStallMilliseconds * kTicksPerSecond / 1000);
}

TEST(OutsideBot, ServesEverySeatWhileItWaitsForOne) {
  const test::TempDir folder;
  const std::string enter = fmt::format("cd '{}'; ", folder.path().string());
  OutsideSettings settings = kPatient;
  settings.loop = std::make_shared<net::EventLoop>();
  OutsideBot first(enter + "until test -e connected; do sleep 0.01; done; " + mock(), kBitscreen, 1,
                   settings);
  OutsideBot second(enter + mock("announces"), kBitscreen, 2, settings);
  expect_in_step(first, 4);
  expect_in_step(second, 4);
}

TEST(OutsideBot, ReportsACrashAndLetsGoOfTheButtons) {
  OutsideBot bot("exec " + mock(), kBitscreen, 1, kPatient);
  tick(bot, 1);
  tick(bot, 1, test::kCrash);
  EXPECT_TRUE(tick(bot, 1).buttons.none());
  EXPECT_THAT(bot.report().crash, AllOf(HasSubstr("at frame 2"), HasSubstr("out of cheese")));
  EXPECT_EQ(bot.report().late_frames, 0);
  EXPECT_FALSE(bot.status().error);
}

TEST(OutsideBot, MayLeaveAfterItsLastFrame) {
  OutsideBot bot(mock(), kBitscreen, 1, kPatient);
  EXPECT_EQ(tick(bot, 1, test::kLeave).buttons.mask(), 1);
  EXPECT_EQ(bot.report().crash, "");
}

TEST(OutsideBot, GivesUpOnOneThatHangs) {
  for (const char* traits : {"", "deaf"}) {
    SCOPED_TRACE(traits);
    OutsideBot bot(mock(traits), kBitscreen, 1, kHasty);
    for (int frame = 0; frame < 12; ++frame) tick(bot, 1);
    tick(bot, 1, test::kHang);
    // A deaf one is found out only when its socket is full.
    for (int frame = 0; frame < 20'000 && bot.report().crash.empty(); ++frame) tick(bot, 1);
    EXPECT_THAT(bot.report().crash, HasSubstr("it hung"));
    EXPECT_GT(bot.report().late_frames, 0);
  }
}

TEST(OutsideBot, SaysInOneLineWhyItDidNotStart) {
  using enum Error::Kind;
  const struct {
    std::string command, cause;
    Error::Kind kind;
  } cases[] = {
      {"./no-such-bot {url}", "not found", kBadInput},
      {"seq 99999; echo oops >&2; exit 3 # {url}", "99998 99999 oops)", kFailure},
      {"sleep 999 & exit 3 # {url}", "exited with code 3 before it connected", kFailure},
      {"echo seed={seed} # {url}", "seed=77)", kFailure},
      {"test {url} = \"$COGAMES_ENGINE_WS_URL\" && echo sa''me", "same)", kFailure},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.command);
    OutsideBot bot(c.command, kBitscreen, 77);
    tick(bot, 1);
    const Error error = bot.status().error.value_or(Error{});
    EXPECT_THAT(error.message, AllOf(HasSubstr(c.cause), Not(HasSubstr("\n"))));
    EXPECT_EQ(error.kind, c.kind);
  }
}

TEST(OutsideBot, StopsWaitingForOneThatNeverConnects) {
  OutsideBot absent("sleep 999 # {url}", kBitscreen, 1, {.pace = {.patience = 100ms}});
  tick(absent, 1);
  EXPECT_THAT(absent.status().error.value_or(Error{}).message, HasSubstr("did not connect in 0.1 s"));

  OutsideBot abandoned("sleep 999 # {url}", kBitscreen, 1,
                       {.pace = {.patience = 24h}, .abandoned = [] { return true; }});
  tick(abandoned, 1);
  EXPECT_FALSE(abandoned.status().error);
}

TEST(OutsideBot, MayBeStartedInTheBackgroundByALauncher) {
  OutsideBot bot("(while kill -0 $$ 2>/dev/null; do sleep 0.01; done; " + mock() + ") &", kBitscreen, 1,
                 kPatient);
  expect_in_step(bot, 4);
}

TEST(OutsideBot, GetsItsPatienceFromTheCommandLine) {
  const test::Finished run =
      test::run_crewpilot({"selfplay", "--seat", "0=sleep 999 # {url}", "--patience", "1"});
  EXPECT_THAT(run.err, HasSubstr("did not connect in 1 s"));
}

TEST(OutsideBot, KeepsItsStoredGamesWithMorePatienceButNotInRealTime) {
  const auto plan = [](const std::string& option) {
    return test::run_crewpilot({"selfplay", "--dry-run", "--seat", "0=" + mock(), option}).out;
  };
  EXPECT_THAT(plan("--patience=5"), AllOf(HasSubstr("setup"), plan("--patience=500")));
  EXPECT_THAT(plan("--real-time"), AllOf(HasSubstr("setup"), Not(plan("--patience=120"))));
}

class Litter : public testing::Test {
 protected:
  // One child stays in the group; one leaves the session, ignores SIGTERM and has a child of its own.
  [[nodiscard]] std::string command() const {
    return fmt::format(
        "cd '{}'; sleep 999 & echo $! $$ > pids; "
        "setsid sh -c 'trap \"\" TERM; sleep 999 & echo $! $$ >> pids; touch ready; wait' & "
        "until test -e ready; do sleep 0.01; done; {}; sleep 999",
        folder_.path().string(), mock());
  }

  [[nodiscard]] int left_running() const {
    std::ifstream pids(folder_.path() / "pids");
    int count = 0;
    for (pid_t pid = 0; pids >> pid;) count += kill(pid, 0) == 0;
    return count;
  }

 private:
  test::TempDir folder_;
};

TEST_F(Litter, IsGoneWithTheBotEvenWhileALaterOnePlays) {
  auto bot = std::make_unique<OutsideBot>(command(), kBitscreen, 1, kPatient);
  const OutsideBot later(mock(), kBitscreen, 2);
  tick(*bot, 1);
  EXPECT_EQ(left_running(), 4);
  bot.reset();
  EXPECT_EQ(left_running(), 0);
}

TEST_F(Litter, IsGoneAfterOurWholeGroupIsKilled) {
  const pid_t arena = fork();
  if (arena == 0) {
    setpgid(0, 0);
    OutsideBot bot(command(), kBitscreen, 1, kPatient);
    tick(bot, 1);
    if (left_running() == 4) kill(-getpid(), SIGKILL);
    _exit(1);
  }
  int status = 0;
  waitpid(arena, &status, 0);
  EXPECT_THAT(describe_ending(status), HasSubstr("signal 9"));
  for (int look = 0; look < 6000 && left_running() > 0; ++look) std::this_thread::sleep_for(10ms);
  EXPECT_EQ(left_running(), 0);
}

}  // namespace
}  // namespace crewpilot::selfplay
