// The faults that the authors of Crewrift's other bots have met. session_test.cpp has those of the
// connection.
#include <gmock/gmock.h>

#include "arena/crewrift/config.h"
#include "game/crewrift/stream_ids.h"
#include "game/crewrift/vocabulary.h"
#include "game/sprite_v1/scene.h"
#include "tests/bot/among_them/deck.h"
#include "tests/support/bots.h"

namespace crewpilot::crewrift {
namespace {
using among_them::kSkipVote;
using among_them::Screen;
using test::as_crew;
using test::as_imposter;
using testing::HasSubstr;

constexpr const char* kKillsReady = R"("killCooldownTicks": 0, )";

// On test::deck(), whose home and button are at (88, 88). Slots 0 to 4 are red, blue, green, pink and orange.
struct Scrimmage : test::Scrimmage {
  explicit Scrimmage(const std::string& config, int latency = 0)
      : test::Scrimmage({.map = test::deck(), .config = config, .latency = latency, .is_crewrift = true}) {}

  std::string own_chat() {
    std::string all;
    for (const among_them::ChatMessage& message : state().messages)
      all += message.slot == 0 ? message.text : "";
    return all;
  }
  // The killer stands beside the bot, so the bot sees it and goes on to call a meeting.
  void show_kill(int killer, int victim) {
    place(killer, at(0) + Offset{40, 0});
    place(victim, at(0) + Offset{50, 0});
    run(2);
    press(killer, kA);
  }
  void kill_unseen(std::initializer_list<int> slots) {
    for (const int slot : slots) player(slot).alive = false;
  }
};

TEST(CrewriftBot, CallsAMeetingJustBeforeTheFirstKillsUnlessTheTasksWillWin) {
  for (const bool others_have_finished : {false, true}) {
    Scrimmage s(R"("killCooldownTicks": 400, "imposterCount": 1,
                   "slots": [{"role": "crew", "tasks": [0]}, {"role": "imposter"}, {}, {}, {}])");
    s.step();
    for (int slot = 2; slot < 5 && others_have_finished; ++slot) {
      s.player(slot).tasks[0].done = true;
      s.player(slot).tasks[1].done = slot > 2;
    }
    ASSERT_EQ(s.until(Screen::kMeetingCall, 450), !others_have_finished);
    if (others_have_finished) continue;
    EXPECT_NEAR(s.state().clock, 400 - among_them::BotSettings().muster_lead, 2);
  }
}

TEST(CrewriftBot, KnowsTheKillerInACrowdByWhoWasNearestToThem) {
  Scrimmage s(as_crew("[1]"));
  s.place(0, {100, 150});
  s.place(2, {150, 150});
  s.place(1, {150, 135});
  // These two are in range of the victim as well, but each has the other nearer.
  s.place(3, {164, 160});
  s.place(4, {158, 164});
  s.run(2);
  s.press(1, kA);
  s.run(2);
  ASSERT_FALSE(s.player(2).alive);
  const among_them::ByColor& guilt = s.bot().beliefs().guilt;
  EXPECT_GT(guilt[s.player(1).color], 0.8);
}

TEST(CrewriftBot, AnImposterCountsTheCrewByTheirTasksAndTakesAKillThatWins) {
  Scrimmage s(std::string(kKillsReady) + R"("imposterCount": 1, "slots": [{"role": "imposter"}, {}, {}])");
  s.place(1, {150, 120});
  s.place(2, {164, 120});
  EXPECT_TRUE(s.until(Screen::kGameOver, 100));
}

TEST(CrewriftBot, RivalRoutesAreNotReadyWhenPlayBegins) {
  Scrimmage s(as_crew("[1]"));
  EXPECT_GT(s.bot().ship().graph.size(), 0);
  s.step();
  EXPECT_NE(s.player(0).held.direction(), Offset{});
}

TEST(CrewriftBot, RivalCrewAreShownFiguresAtTheRevealToo) {
  Scrimmage s(as_crew("[0, 1]"));
  EXPECT_EQ(s.bot().beliefs().role, among_them::Role::kCrew);
  EXPECT_TRUE(s.until([&] { return s.game().scores()[0].tasks == 2; }, 500));
}

TEST(CrewriftBot, RivalTheRevealIsMissed) {
  const std::string no_reveal = R"("startWaitTicks": 0, "roleRevealTicks": 0, )";
  Scrimmage crew(as_crew("[0]", no_reveal));
  EXPECT_TRUE(crew.until([&] { return crew.game().scores()[0].tasks == 1; }, 200));
  Scrimmage imposter(as_imposter(no_reveal + kKillsReady));
  imposter.place(2, {150, 60});
  EXPECT_TRUE(imposter.until([&] { return !imposter.player(2).alive; }, 200));
}

TEST(CrewriftBot, RivalItsOwnFigureLooksLikeAFollower) {
  Scrimmage s(as_crew("[1]"));
  for (int tick = 0; tick < 60; ++tick) {
    s.player(2).motion = s.player(0).motion;
    s.step();
    ASSERT_EQ(s.bot().beliefs().self, s.player(0).color);
    ASSERT_FALSE(s.bot().beliefs().sees(s.player(0).color));
  }
  s.call_meeting();
  EXPECT_EQ(s.await_vote(), kSkipVote);
}

TEST(CrewriftBot, RivalTheVoteTimerIsNotTheOneAssumed) {
  for (const int timer : {30, 100, 7200}) {
    Scrimmage s(as_crew("[1]", fmt::format(R"("voteTimerTicks": {}, )", timer)), 3);
    s.show_kill(1, 2);
    s.call_meeting();
    EXPECT_EQ(s.await_vote(), 1) << timer;
  }
}

TEST(CrewriftBot, RivalTheCursorsBoxOverlapsTheNextCell) {
  for (int killer = 1; killer < 9; ++killer) {
    std::vector<const char*> slots(10, R"({"role": "crew"})");
    slots[killer] = R"({"role": "imposter"})";
    Scrimmage s(fmt::format(R"({}"imposterCount": 1, "slots": [{}])", kKillsReady, fmt::join(slots, ",")));
    s.show_kill(killer, killer == 1 ? 2 : 1);
    s.call_meeting();
    EXPECT_EQ(s.await_vote(), killer);
  }
}

// It is shown every frame, but gets to answer only one in twelve.
class Laggard final : public Bot {
 public:
  void observe(Message message) override { bot_->observe(message); }
  Action act() override {
    if (frames_++ % 12 != 0) return {held_};
    const Action action = bot_->act();
    held_ = action.buttons;
    return action;
  }
  [[nodiscard]] const BotStatus& status() const override { return bot_->status(); }

 private:
  std::unique_ptr<Bot> bot_ = test::crewrift_bots()(1);
  int frames_ = 0;
  Buttons held_;
};

TEST(CrewriftBot, RivalFramesPileUpBehindASlowCall) {
  const Config config =
      load_config(R"({"killCooldownTicks": 150, "tasksPerPlayer": 4, "maxTicks": 600})").value();
  test::AmongThemMatch match(test::crewrift_parts(test::deck()->source), config,
                             [](const selfplay::OpenSeat&) { return std::make_unique<Laggard>(); });
  while (match.game().state().phase != Screen::kPlaying) match.step();
  among_them::Player& caller = match.game().edit_state().players[0];
  caller.motion = {match.game().map().button.center()};
  caller.pressed = kA;
  match.finish_game();
  for (const among_them::Score& score : match.game().scores()) {
    EXPECT_GT(score.votes_to_skip + score.votes_for_players, 0);
    EXPECT_EQ(score.votes_timed_out, 0);
  }
}

TEST(CrewriftBot, RivalAIsStillHeldWhenTheVictimComesInRange) {
  Scrimmage s(as_imposter(R"("killCooldownTicks": 100, )"), 2);
  s.place(2, {168, 136});  // At a station, where the bot waits beside them.
  EXPECT_TRUE(s.until([&] { return !s.player(2).alive; }, 110));
}

TEST(CrewriftBot, RivalAnImpostersPressLandsByABodyOrOnTheButton) {
  for (const WorldPos victim : {WorldPos{88, 88}, {150, 60}}) {
    Scrimmage s(as_imposter(kKillsReady));
    s.kill_unseen({3});
    s.state().bodies.push_back({s.player(3).color, {155, 60}, 0, 3});
    s.place(2, victim);
    s.until([&] { return s.state().phase != Screen::kPlaying || !s.player(2).alive; }, 200);
    EXPECT_EQ(s.game().tally().reports + s.game().tally().button_calls, 0);
    EXPECT_TRUE(s.stages.contains("stalk"));
  }
}

TEST(CrewriftBot, RivalItReachesAStaleLastKnownPosition) {
  Scrimmage s(as_imposter(kKillsReady));
  s.place(2, s.at(0) + Offset{55, 0});
  s.run(2);
  s.place(2, {430, 140});
  EXPECT_TRUE(s.until([&] { return !s.player(2).alive; }, 600));
}

TEST(CrewriftBot, RivalAMeetingCutsATaskShort) {
  Scrimmage s(as_crew("[0]", R"("voteTimerTicks": 30, )"));
  ASSERT_TRUE(s.until([&] { return s.player(0).progress == 65; }, 300));
  s.call_meeting();
  ASSERT_EQ(s.game().scores()[0].tasks, 0);
  EXPECT_TRUE(s.until([&] { return s.game().scores()[0].tasks == 1; }, 500));
}

TEST(CrewriftBot, RivalItAccusesOnThinEvidence) {
  Scrimmage s(as_crew("[1]"));
  for (int tick = 0; tick < 100; ++tick, s.step()) s.place(2, s.at(0) - Offset{20, 0});
  s.call_meeting();
  s.game().chat(3, "green sus");
  EXPECT_EQ(s.await_vote(), kSkipVote);
  EXPECT_THAT(s.own_chat(), testing::Not(HasSubstr("sus")));
}

TEST(CrewriftBot, RivalALoneWitnessVotesAndEveryoneElseSkips) {
  Scrimmage witness(as_crew("[1]"));
  witness.show_kill(1, 2);
  witness.call_meeting();
  EXPECT_EQ(witness.await_vote(), 1);
  witness.run(2 * kTicksPerSecond);
  EXPECT_THAT(witness.own_chat(), HasSubstr("saw blue kill green"));
  EXPECT_GT(witness.state().timer, 1100);

  Scrimmage listener(as_crew("[1]"));
  listener.kill_unseen({2});
  listener.call_meeting();
  listener.game().chat(3, "blue sus: saw them kill green");
  listener.game().chat(4, "saw blue kill green");
  EXPECT_EQ(listener.await_vote(), 1);
}

TEST(CrewriftBot, RivalThreeCrewAndTwoImpostersAreLeft) {
  Scrimmage crew(
      R"("imposterCount": 2, "slots": [{"role": "crew"}, {"role": "imposter"}, {"role": "imposter"},
                    {}, {}, {}, {}, {}])");
  crew.kill_unseen({3, 4, 5});
  crew.call_meeting();
  EXPECT_GT(crew.await_vote(), 0);

  Scrimmage imposter(as_imposter(""));
  imposter.kill_unseen({2, 3});
  imposter.call_meeting();
  imposter.player(1).vote = 5;
  EXPECT_EQ(imposter.await_vote(), 5);
}

TEST(CrewriftBot, RivalItWaitsForThePerfectSecondKill) {
  Scrimmage s(as_imposter(kKillsReady));
  s.kill_unseen({2, 3});
  s.call_meeting();
  s.await_vote();
  for (const int slot : {1, 4, 5, 6}) s.player(slot).vote = kSkipVote;
  ASSERT_TRUE(s.until(Screen::kPlaying, 1400));
  for (const int slot : {4, 5, 6}) s.place(slot, {150, 40 + 5 * slot});
  EXPECT_TRUE(s.until(Screen::kGameOver, 100));
  EXPECT_EQ(s.state().outcome, among_them::Outcome::kImposters);
}

TEST(CrewriftBot, RivalItPressesTheButtonToResetCooldowns) {
  Scrimmage s(
      R"("killCooldownTicks": 200, "imposterCount": 2, "slots": [{"role": "crew", "tasks": [0, 1, 2, 3]},
                 {"role": "imposter"}, {"role": "imposter"}, {}, {}, {}])");
  s.run(600);
  EXPECT_FALSE(s.stages.contains("button"));
  EXPECT_EQ(s.game().scores()[0].tasks, 4);
}

TEST(CrewriftBot, RivalAnUpdateMovesTheSpriteOriginAndRenamesTheColours) {
  Scrimmage s(as_crew("[1]"));
  s.place(2, s.at(0) + Offset{30, 10});
  sprite_v1::Scene scene;
  ASSERT_TRUE(scene.apply(test::crewrift_parts(test::deck()->source)
                              .make_feed()
                              ->next(s.game().config(), s.state(), &s.player(0))));
  sprite_v1::RecordWriter update;
  for (sprite_v1::Object figure : scene.objects(object::kPlayer, among_them::kMaxPlayers)) {
    figure.at = figure.at + Offset{3, 5};
    update.place(figure);
  }
  update.define(sprite::kPlayer + 16 * place_of(s.player(2).color), {18, 18, "player olive right"});
  StoredMessage message = scene.as_message();
  message.insert(message.end(), update.bytes().begin(), update.bytes().end());

  const std::unique_ptr<Bot> observer = definition().make_observer({});
  observer->observe(message);
  EXPECT_THAT(observer->observation_json(),
              HasSubstr(fmt::format(R"("players":[{{"color":"olive","x":{},"y":{},)", s.at(2).x, s.at(2).y)));
}

TEST(CrewriftBot, VentsWithAFreshPressAfterAKill) {
  for (const int latency : {0, 3}) {
    Scrimmage s(as_imposter(R"("killCooldownTicks": 400, )"), latency);
    s.place(2, {150, 60});
    ASSERT_TRUE(s.until([&] { return !s.player(2).alive; }, 900));
    EXPECT_TRUE(s.until([&] { return s.game().tally().vents == 1; }, 80));
  }
}

}  // namespace
}  // namespace crewpilot::crewrift
