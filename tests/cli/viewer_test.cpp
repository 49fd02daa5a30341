// The window, driven by real keys and a real mouse on an X server of the test's own.
#include <gmock/gmock.h>
#include <xcb/xcb.h>
#include <csignal>

#include "base/files.h"
#include "engine/games.h"
#include "tests/support/logs.h"
#include "tests/support/mock_server.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
using testing::HasSubstr;

// The window fills its screen.
class Screen {
 public:
  static constexpr int kWidth = 1280, kHeight = 800;

  Screen()
      : server_(
            {"/bin/sh", "-c",
             R"(exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x800x24 -fbdir "$0" 3>"$0/number")",
             folder_.path()}) {
    eventually(
        [&] { return (number_ = read_file(folder_.path() / "number", 99).value_or("")).ends_with('\n'); });
    if (!number_.ends_with('\n')) throw std::runtime_error("Xvfb did not start; scripts/setup installs it");
    number_.pop_back();
  }
  ~Screen() {
    server_.signal(SIGTERM);
    server_.wait();
  }

  [[nodiscard]] std::vector<std::string> environment() const {
    return {"DISPLAY=:" + number_, "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER="};
  }
  std::string xdotool(const std::string& words) const {
    return Process({"/bin/sh", "-c", "xdotool " + words}, environment()).wait().out;
  }
  [[nodiscard]] std::string title() const { return xdotool("search --name crewpilot: getwindowname"); }
  // Whether the title comes to match.
  [[nodiscard]] testing::AssertionResult after(const std::string& words, const std::string& pattern) const {
    xdotool(words);
    if (eventually([&] { return testing::Value(title(), testing::ContainsRegex(pattern)); }))
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << title();
  }
  // As a window manager does for its close button. This xdotool can only destroy a window.
  void ask_to_close() const {
    const auto window = static_cast<xcb_window_t>(std::stoul(xdotool("search --name crewpilot:")));
    const std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)> x(
        xcb_connect((":" + number_).c_str(), nullptr), xcb_disconnect);
    const auto atom = [&](std::string_view name) {
      const std::unique_ptr<xcb_intern_atom_reply_t, decltype(&std::free)> reply(
          xcb_intern_atom_reply(
              x.get(), xcb_intern_atom(x.get(), 0, static_cast<std::uint16_t>(name.size()), name.data()),
              nullptr),
          std::free);
      return reply ? reply->atom : 0;
    };
    const xcb_client_message_event_t event{
        XCB_CLIENT_MESSAGE, 32, 0, window, atom("WM_PROTOCOLS"), {.data32 = {atom("WM_DELETE_WINDOW")}}};
    const auto sent = xcb_send_event_checked(x.get(), 0, window, 0, reinterpret_cast<const char*>(&event));
    EXPECT_EQ(xcb_request_check(x.get(), sent), nullptr);
  }
  // Four bytes a pixel: blue, green, red and one unused.
  [[nodiscard]] std::string pixels() const {
    const std::string dump = read_file(folder_.path() / "Xvfb_screen0", 1 << 24).value();
    return dump.substr(dump.size() - std::size_t{4} * kWidth * kHeight);
  }

 private:
  TempDir folder_;
  Process server_;
  std::string number_;
};

bool shows(const std::string& pixels, const Frame& frame) {
  Picture picture;
  unpack(frame, picture);
  bool same = true;
  kScreen.for_each([&](ScreenPos p) {
    const auto byte = [&](int i) {
      return static_cast<std::uint8_t>(pixels[((46 + 3 * p.y) * Screen::kWidth + 12 + 3 * p.x) * 4 + i]);
    };
    same = same && Rgb{byte(2), byte(1), byte(0)} == kPalette[picture.at(p)];
  });
  return same;
}

class Window : public testing::Test {
  void SetUp() override {
    if (run_crewpilot({"review", sample("v1-log.sqlite")},
                      {"DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER="})
            .err.find("CREWPILOT_VIEWER") != std::string::npos)
      GTEST_SKIP() << "This build has no viewer";
  }
};

TEST_F(Window, AnswersKeysAndTheMouse) {
  const TempDir folder;
  ASSERT_EQ(run_crewpilot({"selfplay", "--config", kShortGame, "--record", folder.path()}).exit_code, 0);
  const review::GameLogs game = review::open_game(engine::built_in_games(), {folder.path()}, {}, {}).value();
  record::Track& track = *game.seat_logs[0].track;
  const auto at = [](int frame) { return fmt::format("frame {} of [0-9]+, paused", frame); };
  const int start = *game.seat_logs[0].start();

  const Screen screen;
  Process viewer = start_crewpilot({"review", game.seat_logs[0].name}, screen.environment());
  ASSERT_TRUE(screen.after("mousemove 600 300", at(start)));
  ASSERT_TRUE(screen.after("key Right Right Left shift+Right", at(start + 25)));
  EXPECT_TRUE(eventually([&] { return shows(screen.pixels(), *as_frame(track.at(start + 25)->message)); }));
  for (const char* words : {"key 2", "mousemove 600 64 click 1", "mousemove 700 300 click 4",
                            "mousedown 1 mousemove 650 250 mouseup 1", "key f"}) {
    const std::string before = screen.pixels();
    screen.xdotool(words);
    EXPECT_TRUE(eventually([&] { return screen.pixels() != before; })) << words;
  }
  EXPECT_TRUE(screen.after("key n", at(track.events_in({start + 26, track.frames()}).front().frame)));
  EXPECT_TRUE(screen.after("mousemove 700 740 mousedown 1 mousemove 1275 500", at(track.frames() - 1)));
  EXPECT_TRUE(screen.after("mousemove 20 500 mouseup 1", at(0)));
  EXPECT_TRUE(screen.after("key Down Down space", "frame [1-9][0-9]* of [0-9]+, playing at 0.25x"));
  EXPECT_TRUE(screen.after("mousemove 105 733 click 1", "paused"));
  EXPECT_TRUE(screen.after("key Tab Tab", game.seat_logs[2].track->info().name));
  EXPECT_TRUE(screen.after("mousemove 30 23 click 1", track.info().name));
  screen.xdotool("key q");
  const Finished closed = viewer.wait();
  EXPECT_EQ(closed.exit_code, 0);
  EXPECT_EQ(closed.err, "");
}

TEST_F(Window, ShowsALiveGameWhichGoesOnWhenItIsClosed) {
  const Screen screen;
  Process server = start_crewpilot({"serve", "--port", "0", "--config", R"({"minPlayers": 2})"});
  const std::string line = server.wait_for_line("listening on ");
  Process bots =
      start_crewpilot({"play", line.substr(line.rfind(' ') + 1), "--bots", "2", "--name", "al", "--gui"},
                      screen.environment());
  ASSERT_TRUE(screen.after("mousemove 600 300", "al-1, frame [1-9][0-9]+ of [0-9]+, playing"));
  EXPECT_TRUE(screen.after("key Tab Home", "al-2, frame 0 of [0-9]+, paused"));
  static_assert(kPalette[0] == Rgb{});
  EXPECT_FALSE(shows(screen.pixels(), Frame{})) << "the bot's frame is blank";
  EXPECT_TRUE(screen.after("key q", "^$"));
  bots.signal(SIGTERM);
  const Finished played = bots.wait();
  EXPECT_EQ(played.exit_code, 0);
  EXPECT_THAT(played.err, HasSubstr("stopping"));
}

std::vector<std::string> texts_in(record::Track& track, std::string_view kind) {
  std::vector<std::string> texts;
  for (const record::Event& event : track.events()) {
    if (event.kind == kind) texts.push_back(event.text);
  }
  return texts;
}

TEST_F(Window, APersonPlaysEachGameByKeyIsRecordedAndLeavesByClosingIt) {
  const struct {
    const char *game, *config, *title;
  } cases[] = {
      {"among-them", R"({"minPlayers": 1, "startWaitTicks": 1, "roleRevealTicks": 1})", "playing as crew"},
      {"crewrift", R"({"minPlayers": 1, "imposterCount": 0, "startWaitTicks": 0, "roleRevealTicks": 1})",
       "playing as crew"},
      {"persephone", "{}", "Escape, waiting in the lobby"},
  };
  const Screen screen;
  for (const auto& c : cases) {
    SCOPED_TRACE(c.game);
    const TempDir folder;
    Process server = start_crewpilot({"serve", "--port", "0", "--game", c.game, "--config", c.config});
    Process person =
        start_crewpilot({"play", url_of(server), "--human", "--record", folder.path()}, screen.environment());
    ASSERT_TRUE(screen.after("mousemove 600 300", c.title));
    // Each tap is shorter than a frame.
    screen.xdotool("key --delay 10 Left Left x Return w a s d exclam Return z");

    std::vector<Buttons> presses;
    std::vector<WorldPos> places;
    std::vector<std::string> said;
    const auto read_log = [&] {
      const auto logs = review::open_game(engine::built_in_games(), {folder.path()}, {}, {});
      if (!logs) return false;
      record::Track& track = *logs->seat_logs[0].track;
      EXPECT_EQ(track.info().policy, "human");
      presses.clear();
      places.clear();
      said = texts_in(track, "said");
      Buttons held;
      static_cast<void>(track.for_each({0, track.frames() - 1}, 1, [&](const record::Tick& tick) {
        const Buttons fresh = tick.buttons.fresh_since(std::exchange(held, tick.buttons));
        if (!fresh.none()) presses.push_back(fresh);
        if (tick.mind.position) places.push_back(*tick.mind.position);
        return Result<void>();
      }));
      return presses.size() >= 4;
    };
    EXPECT_TRUE(eventually(read_log));
    screen.ask_to_close();
    EXPECT_EQ(person.wait().exit_code, 0);
    ASSERT_TRUE(read_log());
    EXPECT_THAT(presses, testing::ElementsAre(kLeft, kLeft, kB, kA));
    EXPECT_THAT(said, testing::ElementsAre("wasd!"));
    if (std::string_view(c.game) == "persephone") continue;  // Its lobby has no place to walk.
    ASSERT_FALSE(places.empty());
    EXPECT_LT(places.back().x, places.front().x);
  }
}

TEST_F(Window, APersonWhoIsStillWaitingLeavesByClosingIt) {
  const Screen screen;
  const MockServer server;  // It has not started.
  Process person = start_crewpilot({"play", server.url(), "--human"}, screen.environment());
  ASSERT_TRUE(screen.after("mousemove 600 300", "waiting for the server"));
  screen.ask_to_close();
  EXPECT_EQ(person.wait().exit_code, 0);
}

TEST_F(Window, ShowsEachGameOfAServer) {
  const Screen screen;
  for (const auto& [game, seats] : {std::pair{"among-them", "8"}, {"crewrift", "8"}, {"persephone", "10"}}) {
    SCOPED_TRACE(game);
    Process server = start_crewpilot({"serve", "--port", "0", "--gui", "--game", game, "--fps", "120"},
                                     screen.environment());
    const std::string url = url_of(server);
    ASSERT_TRUE(screen.after("mousemove 600 300", "lobby, players 0"));
    const Process bots = start_crewpilot({"play", url, "--bots", seats});
    ASSERT_TRUE(screen.after("mousemove 600 300", fmt::format("playing, players {}", seats)));
    // These rows hold only the map and the roster.
    const auto middle = [&] {
      return screen.pixels().substr(std::size_t{4} * Screen::kWidth * 60,
                                    std::size_t{4} * Screen::kWidth * 540);
    };
    const std::string before = middle();
    EXPECT_TRUE(eventually([&] { return middle() != before; }));
    server.signal(SIGTERM);
    EXPECT_EQ(server.wait().exit_code, 0);
  }
}

TEST(NoWindow, RefusesToShowAServerInOneLine) {
  const Finished run =
      run_crewpilot({"serve", "--port", "0", "--gui"}, {"DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER="});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(lines_of(run.err), testing::ElementsAre(HasSubstr("without --gui")));
}

TEST(NoWindow, RefusesAPersonInOneLine) {
  const auto run = [](std::vector<std::string> words) {
    return run_crewpilot(std::move(words), {"DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER="});
  };
  const MockServer server;
  const Finished alone = run({"play", server.url(), "--human"});
  EXPECT_EQ(alone.exit_code, 1);
  EXPECT_THAT(lines_of(alone.err), testing::ElementsAre(HasSubstr("without --human")));
  for (const char* flag : {"--bots=2", "--gui", "--learn=a.pack"}) {
    const Finished refused = run({"play", server.url(), "--human", flag});
    EXPECT_EQ(refused.exit_code, 2) << flag;
    EXPECT_THAT(lines_of(refused.err), testing::ElementsAre(HasSubstr("--human")));
  }
}

TEST(NoWindow, PointsToExport) {
  const Finished run = run_crewpilot({"review", sample("v1-log.sqlite")},
                                     {"DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER="});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(lines_of(run.err), testing::ElementsAre(HasSubstr("`crewpilot export`")));
}

}  // namespace
}  // namespace crewpilot::test
