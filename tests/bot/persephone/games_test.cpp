// Whole games and scenes in the arena, through pixels.
#include <gmock/gmock.h>

#include "bot/client/game_detector.h"
#include "bot/persephone/settings_fields.h"
#include "engine/games.h"
#include "tests/bot/persephone/staged_game.h"
#include "tests/support/paths.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

TEST(PersephoneGames, EndWithAWinnerAtEverySizeAndUnderLag) {
  const struct {
    int players;
    double seconds;
    selfplay::LinkSettings link;
  } cases[] = {{6, 5, {}}, {10, 15, {4, 2, 0.02}}, {24, 15, {.latency = 1}}};
  for (const auto& c : cases) {
    SCOPED_TRACE(c.players);
    test::PersephoneMatch match(
        {.deck = standard_deck(c.players), .rounds = std::vector<Round>(2, {c.seconds, 1})}, all("default"),
        c.link);
    match.finish_game();
    EXPECT_NE(match.game().state().outcome, Outcome::kDraw);
  }
}

TEST(PersephoneGames, TheSameBotsPlayASecondGameAndCountBoth) {
  test::PersephoneMatch match({.deck = standard_deck(6), .rounds = {{10, 1}, {10, 1}}, .fast_timers = true},
                              all("default"));
  for (int game = 1; game <= 2; ++game) {
    match.finish_game();
    EXPECT_NE(match.game().state().outcome, Outcome::kDraw);
    EXPECT_TRUE(match.bot(0).status().game_may_end);
    while (match.game().state().phase != Phase::kGameOver) match.step();
    EXPECT_EQ(match.bot(0).status().games_finished, game) << "on the first game-over frame";
    EXPECT_FALSE(match.bot(0).status().in_game);
    while (match.game().state().outcome) match.step();
  }
}

TEST(PersephoneGames, AnEchoStandsInOnlyForARoleThatIsAbsent) {
  using enum Role;
  Config config{.rounds = {{8, 1}}};
  config.deck = {{kEchoOfHades, Team::kShades},   {kCerberus, Team::kShades}, {kSpy, Team::kShades},
                 {kEchoOfDemeter, Team::kNymphs}, {kDemeter, Team::kNymphs},  {kPersephone, Team::kNymphs}};
  test::PersephoneMatch match(config, all("default"));
  while (match.game().state().phase != Phase::kSelect) match.step();
  const std::map<Role, Role> parts = {{kEchoOfHades, kHades}, {kSpy, kShade}, {kEchoOfDemeter, kNymph}};
  for (int player = 0; player < match.seats(); ++player) {
    const Role role = match.game().state().players[player].card.role;
    EXPECT_EQ(dynamic_cast<const PixelBot&>(match.bot(player)).beliefs().me().role,
              parts.contains(role) ? parts.at(role) : role);
  }
}

TEST(PersephoneGames, AreToldFromAmongThemByTheirFramesEvenAfterABlankOne) {
  struct Other final : Bot {
    void observe(Message /*message*/) override {}
    Action act() override { return {}; }
    [[nodiscard]] const BotStatus& status() const override { return nothing; }
    BotStatus nothing;
  };
  const auto either = [](int player, std::uint64_t seed) {
    const auto make = [=](const GameDefinition& game) -> Result<std::unique_ptr<Bot>> {
      if (&game != &definition()) {
        if (player >= 2) return bad_input("not for that game");
        return std::make_unique<Other>();
      }
      if (player == 0) return bad_input("no such policy");
      return bot_with("default", seed);
    };
    auto bot = std::make_unique<client::GameDetector>(engine::built_in_games(), make);
    bot->observe(Frame{});
    return bot;
  };
  test::PersephoneMatch match({}, either);
  match.step();
  EXPECT_EQ(match.bot(0).status().error.value().message, "no such policy");
  for (const int player : {1, 2}) EXPECT_EQ(match.bot(player).status().activity, "waiting in the lobby");

  const std::unique_ptr<Bot> misplaced = either(2, 1);
  EXPECT_FALSE(misplaced->status().error);
  for (int frame = 1; frame < kTicksPerSecond; ++frame) misplaced->observe(Frame{});
  EXPECT_EQ(misplaced->status().error.value().message, "not for that game");
}

TEST(PersephoneGames, EveryPageOfTheIntroIsLeftUpToBeRead) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    test::PersephoneMatch match({.seed = seed}, all("default"), {.latency = 3, .jitter = 3});
    std::array<int, 4> shown{};
    for (const State& state = match.game().state(); state.phase != Phase::kPlaying; match.step())
      shown[state.intro_page] += is_intro(state.phase) ? 1 : 0;
    EXPECT_THAT(shown, testing::Each(testing::Ge(27))) << seed;
  }
}

TEST(PersephoneScenes, ClosesAnInfoViewThatOpensAsTheExchangeBegins) {
  StagedGame scene("001101", {4, 5}, all("default"));
  scene.run_to(Phase::kExchange);
  scene.match.step();
  scene.state().players[0].menus.tab = Menus::Tab::kInfo;
  scene.run_to(Phase::kSelect);
  EXPECT_EQ(scene.match.bot(0).status().activity, "playing round 2");
}

TEST(PersephoneScenes, PairsMeetAtTheirSpotsWhereOneOpensAndTheOtherAsks) {
  for (const int latency : {0, 6}) {
    StagedGame scene("0000011111", {4, 5}, all("default"), latency);
    std::array<int, 2> opener{kNobody, kNobody};
    while (scene.state().phase == Phase::kPlaying) {
      scene.match.step();
      for (const auto& [id, whisper] : scene.state().whispers) {
        ASSERT_LT(whisper.members[0], 4);
        opener[whisper.members[0] / 2] = whisper.members[0];
      }
    }
    EXPECT_THAT(opener, testing::ElementsAre(0, 2));
    EXPECT_EQ(scene.match.game().tally().admissions, 2);
    EXPECT_TRUE(scene.state().qualifies(Team::kShades) && scene.state().qualifies(Team::kNymphs)) << latency;
  }
}

TEST(PersephoneScenes, TheOpenerDoesNotAdmitAGatecrasher) {
  const auto gatecrasher = [](const Situation& now) -> Intent {
    const Person& hades = now.beliefs.people[0];
    if (now.beliefs.company) return {Act::kStay};
    if (now.beliefs.sees(0) && hades.whispering && now.beliefs.tick - now.beliefs.round_began < 150)
      return {Act::kAskEntry};
    return {.goal = Goal{1, Region::disc({20, 66}, 3)}};
  };
  StagedGame scene("0011001011", {5, 2}, [&](int player, std::uint64_t seed) {
    return player == 7 ? scripted(gatecrasher, seed) : bot_with(player < 2 ? "default" : "idle", seed);
  });
  scene.state().rooms[0].obstacles.clear();
  scene.state().players[7].motion.position = {20, 66};
  scene.state().players[0].motion.position = {4, 50};
  scene.state().players[1].motion.position = {100, 100};
  bool has_asked = false;
  while (scene.state().phase != Phase::kExchange) {
    scene.match.step();
    has_asked = has_asked || scene.state().players[7].waiting_for != kNobody;
    ASSERT_EQ(scene.state().players[7].whisper, kNobody);
  }
  EXPECT_TRUE(has_asked);
  EXPECT_TRUE(scene.state().qualifies(Team::kShades));
}

// It says nothing and goes nowhere. It joins a whisper that opens beside it, and offers or accepts.
Intent stranger(const Situation& now, Item item) {
  if (!now.beliefs.company) {
    const bool is_invited = std::ranges::any_of(now.seen.world.players, [&](const Figure& figure) {
      return figure.whispering && in_range(figure.position, *now.seen.world.position, kNearRange);
    });
    return {is_invited ? Act::kAskEntry : Act::kWalk};
  }
  if (now.beliefs.company->others.none()) return {};
  const bool is_due = item == Item::kRoleOffer || now.seen.whisper.offer == OfferSign::kRole;
  return {.act = now.seen.whisper.picker || (is_due && now.can_use(item)) ? Act::kUse : Act::kStay,
          .item = item};
}

TEST(PersephoneScenes, FindsAPartnerWhoOnlyOffersOrOnlyAccepts) {
  for (const Item item : {Item::kRoleOffer, Item::kRoleAccept}) {
    for (const int ours : {0, 1}) {
      StagedGame scene(
          "001110", {ours, 2},
          [&](int player, std::uint64_t seed) {
            if (player == ours) return bot_with("default", seed);
            return scripted([item](const Situation& now) { return stranger(now, item); }, seed);
          },
          2);
      scene.state().players[ours].leader = false;
      scene.state().players[5].leader = true;
      scene.run_to(Phase::kExchange);
      EXPECT_TRUE(scene.state().qualifies(Team::kShades)) << kItemTitles[static_cast<int>(item)] << ours;
    }
  }
}

TEST(PersephoneScenes, SitsOutTheSilentCooldownAfterSwappingWithALiar) {
  const auto liar = [](const Situation& now) {
    Intent intent = stranger(now, Item::kRoleOffer);
    if (now.beliefs.tick == now.beliefs.round_began) intent.say = "I'm Cerberus!";
    return intent;
  };
  StagedGame scene("001011", {0, 2}, [&](int player, std::uint64_t seed) {
    if (player == 3) return scripted(liar, seed);
    if (player == 1)
      return scripted([](const Situation& now) { return stranger(now, Item::kRoleAccept); }, seed);
    return bot_with(player == 0 ? "default" : "idle", seed);
  });
  scene.state().timer = 1000;
  scene.state().players[1].motion.position = {80, 80};
  scene.run_to(Phase::kSelect);
  EXPECT_TRUE(scene.state().players[0].knows[3].has_swapped(Swap::kRole));
  EXPECT_TRUE(scene.state().qualifies(Team::kShades));
}

TEST(PersephoneScenes, EachTeamTakesTheRoomWhereItHasTheVotesAndSendsItsKeyPlayer) {
  for (const int latency : {0, 5}) {
    StagedGame scene("0101010101", {2, 1}, all("default"), latency);
    scene.run_to(Phase::kSelect);
    EXPECT_EQ(scene.state().leader_of(0), 4);
    EXPECT_EQ(scene.state().leader_of(1), 5);
    scene.run_to(Phase::kSummit);
    EXPECT_THAT(scene.state().rooms[0].chosen, testing::ElementsAre(0));
    EXPECT_THAT(scene.state().rooms[1].chosen, testing::ElementsAre(3));
  }
}

TEST(PersephoneScenes, AKeyPlayerWhoMustTravelPassesTheLead) {
  StagedGame scene("0101010101", {0, 3}, all("default"), 2);
  scene.run_to(Phase::kSummit);
  EXPECT_THAT(scene.state().rooms[0].chosen, testing::ElementsAre(0));
  EXPECT_THAT(scene.state().rooms[1].chosen, testing::ElementsAre(3));
}

TEST(PersephoneScenes, WhenBothQualifyTheTeamThatLeadsHadesAndPersephoneWins) {
  for (const auto& [rooms, leaders, winner] :
       {std::tuple{"0000011111", std::array{2, 5}, Outcome::kShades},
        std::tuple{"0000101111", std::array{0, 4}, Outcome::kNymphs}}) {
    StagedGame scene(rooms, leaders, all("default"), 0, 1);
    scene.match.finish_game();
    EXPECT_TRUE(scene.state().qualifies(Team::kShades) && scene.state().qualifies(Team::kNymphs));
    EXPECT_EQ(scene.state().outcome, winner);
  }
}

TEST(PersephoneSpeech, EveryClaimFitsOneLineAndIsUnderstood) {
  using Plan = Claim::Plan;
  std::vector<Claim> claims = {{Role::kShade}, {Role::kNymph}};
  for (const Role role : {Role::kHades, Role::kCerberus, Role::kPersephone, Role::kDemeter}) {
    for (const Plan plan : {Plan::kNone, Plan::kMeet, Plan::kCross, Plan::kDone})
      claims.push_back({role, plan});
    for (int player = 0; player < kMaxPlayers; ++player) claims.push_back({.role = role, .about = player});
  }
  for (const Claim& claim : claims) {
    EXPECT_LE(phrase(claim).size(), kChatLineLength) << phrase(claim);
    EXPECT_EQ(understand(phrase(claim)), claim) << phrase(claim);
  }
}

TEST(PersephoneSpeech, TakesOtherWordingsAndUnreadLettersButNotQuestionsOrDenials) {
  const std::pair<const char*, std::optional<Role>> cases[] = {
      {"HI ALL, I'M CERBERUS!", Role::kCerberus},
      {"DEMETER HERE", Role::kDemeter},
      {"I ~~ H~~ES~ ~EET WEST", Role::kHades},
      {"I ~~ ~ SH~~E", Role::kShade},
      {"I AM NOT HADES", {}},
      {"IS HADES HERE?", {}},
      {"WHO IS PERSEPHONE", {}},
      {"I AM ~~~~~", {}},
      {"", {}},
  };
  for (const auto& [text, role] : cases) {
    const std::optional<Claim> claim = understand(text);
    EXPECT_EQ(claim ? std::optional(claim->role) : std::nullopt, role) << text;
  }
}

TEST(PersephoneSettings, SurviveJsonAndAFaultIsNamed) {
  const auto load = [](const std::string& source) { return load_policy(definition(), source); };
  const LoadedPolicy policy = load(R"({"policy": "idle", "talk": false, "assumed": {"rounds": 2}})").value();
  EXPECT_EQ(policy.label, R"({"policy":"idle","talk":false,"assumed":{"rounds":2}})");
  EXPECT_EQ(load(policy.json).value().json, policy.json);
  EXPECT_THAT(load(R"({"usrup": true})").error().message, testing::HasSubstr(R"(did you mean "usurp")"));
  const LoadedPolicy released = load(test::sample("v1-persephone-policy.json")).value();
  EXPECT_FALSE(configure_policy<BotSettings>(released.json, policies()).settings.talk);
  EXPECT_THAT(load("worker").error().message, testing::HasSubstr("use one of default, idle"));
}

}  // namespace
}  // namespace crewpilot::persephone
