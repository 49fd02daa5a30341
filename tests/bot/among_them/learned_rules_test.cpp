// The bot goes by what it sees of the server's rules and map, not by what it was told.
#include <gmock/gmock.h>

#include "nav/baking/bake.h"
#include "nav/baking/map_loader.h"
#include "perception/among_them/mapper.h"
#include "tests/bench/verdicts/referee.h"
#include "tests/bot/among_them/deck.h"
#include "tests/support/bots.h"
#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {

using test::as_crew;
using test::as_imposter;
using test::deck;
using test::Scrimmage;

TEST(LearnedRules, TimesItsOwnTasks) {
  for (const int ticks : {20, 72, 150, 400}) {
    Scrimmage s({deck(), as_crew("[0, 3]", fmt::format(R"("taskCompleteTicks": {}, )", ticks))});
    ASSERT_TRUE(s.until([&] { return s.game().scores()[0].tasks == 1; }, 600));
    EXPECT_NEAR(s.bot().beliefs().rules.task_complete_ticks, ticks, ticks * 0.08);
  }
}

TEST(LearnedRules, CountsTheImpostersFromTheTaskCounter) {
  const struct {
    int players, imposters, tasks;
  } cases[] = {{8, 1, 8}, {8, 3, 8}, {8, 2, 7}, {8, 1, 6}, {10, 2, 5}};
  for (const auto& c : cases) {
    Scrimmage s(
        {test::petrel(),
         fmt::format(
             R"("minPlayers": {}, "imposterCount": {}, "tasksPerPlayer": {}, "slots": [{{"role": "crew"}}])",
             c.players, c.imposters, c.tasks)});
    s.run(200);
    EXPECT_EQ(s.bot().beliefs().lineup.imposters, c.imposters)
        << c.players << " players, " << c.tasks << " tasks";
    EXPECT_EQ(s.bot().beliefs().rules.tasks_per_player, c.tasks);
  }
}

TEST(LearnedRules, SlowTasksLostFramesAndFastPlayersMakeNobodyLookGuilty) {
  const std::pair<const char*, double> cases[] = {{R"("taskCompleteTicks": 150)", 0},
                                                  {R"("taskCompleteTicks": 30)", 0},
                                                  {R"("maxSpeed": 1800)", 0},
                                                  {R"("buttonCalls": 1)", 0.2}};
  for (const auto& [rule, drop] : cases) {
    // With no imposter, any evidence against a player is false.
    const Config config =
        load_config(fmt::format(R"({{"minPlayers": 8, "imposterCount": 0, {}}})", rule)).value();
    test::AmongThemMatch match(test::petrel(), config,
                               [](const selfplay::OpenSeat& seat) {
                                 return std::make_unique<PolicyBot>(std::vector{test::petrel()},
                                                                    test::policy_named(policies(), "worker"),
                                                                    seat.seed);
                               },
                               {.drop = drop});
    while (match.game().state().phase != Screen::kPlaying || match.game().state().tasks_left() > 4)
      match.step();
    for (int slot = 0; slot < match.seats(); ++slot) {
      const Beliefs& beliefs = dynamic_cast<const PolicyBot&>(match.bot(slot)).beliefs();
      EXPECT_THAT(beliefs.clues, testing::IsEmpty()) << rule;
      for (Color color = 0; color < kColorCount; ++color)
        EXPECT_FALSE(beliefs.fake_task_detector.has_faked(color)) << rule;
    }
  }
}

TEST(LearnedRules, AnImposterThatWasShownNoTeammateAccusesAndVotesForNobody) {
  Scrimmage s({deck(), as_imposter(R"("roleRevealTicks": 0, )")});
  s.run(10);
  s.call_meeting();
  s.game().chat(2, "saw orange vent");
  s.player(3).vote = 1;
  EXPECT_EQ(s.await_vote(), kSkipVote);
  for (const ChatMessage& message : s.state().messages)
    EXPECT_THAT(message.text, testing::Not(testing::EndsWith("sus")));
  EXPECT_NEAR(s.bot().beliefs().guilt[test::kOrange], 1.0 / 6, 0.01);
}

TEST(LearnedRules, AnImposterClosesInWhenTheKillRangeIsShort) {
  Scrimmage s({deck(), as_imposter(R"("killCooldownTicks": 5, "killRange": 2, )")});
  s.place(2, {150, 120});
  EXPECT_TRUE(s.until([&] { return !s.player(2).alive; }, 200));
}

TEST(LearnedRules, WithNoRoleRevealNoImposterVotesForItsPartner) {
  REQUIRE_GAME_DATA();
  const Config config = load_config(R"({"roleRevealTicks": 0, "killCooldownTicks": 300})").value();
  const test::Verdicts verdicts = test::referee({test::skeld(), config}, 1);
  EXPECT_GT(verdicts.meetings, 0);
  EXPECT_EQ(verdicts.votes_for_partners, 0);
}

TEST(LearnedRules, ACrewPlaysSlowTasksJustAsOneThatIsToldOfThem) {
  REQUIRE_GAME_DATA();
  test::RefereeSetup setup{test::skeld(), load_config(R"({"taskCompleteTicks": 150})").value()};
  const test::Verdicts untold = test::referee(setup, 4);
  setup.crew = R"({"assumed": {"taskCompleteTicks": 150}})";
  const test::Verdicts told = test::referee(setup, 4);
  EXPECT_GT(told.meetings, 0);
  EXPECT_EQ(std::tuple(untold.ticks, untold.crew_votes, untold.hits),
            std::tuple(told.ticks, told.crew_votes, told.hits));
}

// The ticks that one player takes over these tasks on `server`, or 0 if it never finishes.
int clock_at_finish(const SharedMap& server, const SharedMap& bot_map, const std::string& config) {
  Scrimmage s({server, config, 0, bot_map});
  return s.until(Screen::kGameOver, 2500) ? s.state().clock : 0;
}

TEST(StaleMap, FindsAStationThatHasMovedOrIsNew) {
  const std::pair<const char*, std::function<void(std::vector<Place>&)>> changes[] = {
      {"a pixel down", [](auto& stations) { stations[3].area.y += 1; }},
      {"five pixels over", [](auto& stations) { stations[3].area.x -= 5; }},
      {"24 pixels over", [](auto& stations) { stations[3].area.x -= 24; }},
      {"in the other room",
       [](auto& stations) {
         stations[3].area = {180, 30, 16, 16};
       }},
      {"larger", [](auto& stations) { stations[3].area.h = 44; }},
      {"missing", [](auto& stations) { stations.pop_back(); }},
  };
  for (const auto& [change, apply] : changes) {
    MapSource stale = deck()->source;
    apply(stale.stations);
    const SharedMap bot_map = std::make_shared<const Map>(bake(stale).value());
    const std::string config = R"("slots": [{"tasks": [0, 1, 3]}])";
    const int ticks = clock_at_finish(deck(), bot_map, config);
    EXPECT_GT(ticks, 0) << change;
    EXPECT_LT(ticks, 1.5 * clock_at_finish(deck(), deck(), config)) << change;
    EXPECT_GT(clock_at_finish(deck(), bot_map, R"("showTaskArrows": false, )" + config), 0) << change;
  }
}

TEST(StaleMap, DoesTheSkeldTaskThatItsMapHas24PixelsOut) {
  REQUIRE_GAME_DATA();
  const test::TempDir folder;
  std::filesystem::copy(test::game_data() / "data", folder.path());
  std::filesystem::remove(folder.path() / "map.json");
  std::filesystem::copy(test::game_data().parent_path() / "cases/stale-map/map.json", folder.path());
  const std::string config = R"("slots": [{"tasks": [2]}])";
  const int ticks =
      clock_at_finish(test::skeld(), load_map(folder.path().string(), MapCache()).value(), config);
  EXPECT_GT(ticks, 0);
  EXPECT_LT(ticks, 1.5 * clock_at_finish(test::skeld(), test::skeld(), config));
}

TEST(StaleMap, AChartIsHandedOverBeforeAChangeOfArtDiscardsIt) {
  Art other = deck()->source.art;
  other.backdrop.fill(kScreen, 10);
  const auto bare = [](const Art& art) { return std::make_shared<const Map>(art_only(art)); };
  PolicyBot bot({bare(deck()->source.art), bare(other)}, test::policy_named(policies(), "default"), 1);
  std::size_t charts = 0;
  bot.report_to([&](const Art& /*art*/, const Mapper& mapper) { charts += mapper.learned().size(); });
  test::Stage stage(deck());
  Player& walker = stage.add(test::kRed, {40, 100});
  for (; walker.motion.position.x < 200; ++walker.motion.position.x) bot.observe(stage.frame());
  ASSERT_EQ(charts, 0);

  Map repainted = *deck();
  repainted.source.art = other;
  test::Stage lobby(std::make_shared<const Map>(repainted), Screen::kLobby);
  lobby.add(test::kRed);
  for (int frame = 0; frame < kTicksPerSecond; ++frame) bot.observe(lobby.frame());
  ASSERT_EQ(bot.map()->source.art, other);
  EXPECT_EQ(charts, 1);
}

}  // namespace
}  // namespace crewpilot::among_them
