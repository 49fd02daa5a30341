// The rules and the config of Persephone's Escape, and its fog and art.
#include <gmock/gmock.h>
#include <set>

#include "game/persephone/fog.h"
#include "game/persephone/layout.h"
#include "game/persephone/movement.h"
#include "tests/support/match.h"

namespace crewpilot::persephone {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The first round of a game with no obstacles. Players 0 to 4 stand 8 pixels apart in room 0, and are Hades,
// Persephone, Cerberus, Demeter and a Shade unless the config says otherwise. Players 4 and 9 lead.
class Party {
 public:
  explicit Party(const std::string& source = "{}") : game(config_of(source)), state(game.edit_state()) {
    while (game.join("")) continue;
    wait_for(Phase::kPlaying);
    for (int i = 0; i < state.count(); ++i)
      state.players[i] = {.card = game.config().deck[i],
                          .room = i / 5,
                          .motion = {{10 + 8 * (i % 5), 50}},
                          .leader = i % 5 == 4};
  }

  void wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) game.step();
  }
  void wait_for(Phase phase) {
    while (state.phase != phase) game.step();
  }
  // Holds each for one tick, and then lets go for one.
  void press(int player, const std::vector<Buttons>& presses) {
    for (const Buttons buttons : presses) {
      game.hold(player, buttons);
      game.step();
    }
    game.hold(player, {});
    game.step();
  }
  void choose(int player, Item item) {
    press(player, {kB});
    for (int k = 0; k < cursor_of(item).category; ++k) press(player, {kRight});
    for (int k = 0; k < cursor_of(item).item; ++k) press(player, {kDown});
    press(player, {kA});
  }
  // The first opens a whisper and lets the others in.
  void gather(const std::vector<int>& players) {
    press(players[0], {kA});
    for (std::size_t k = 1; k < players.size(); ++k) {
      press(players[k], {kB});
      choose(players[k - 1], Item::kGrant);
    }
  }
  void swap_roles(int a, int b) {
    gather({a, b});
    for (const int player : {a, b}) choose(player, Item::kRoleOffer);
    for (const int player : {a, b}) press(player, {kSelect});
  }
  [[nodiscard]] const Whisper& whisper() const { return state.whispers.begin()->second; }

  Game game;
  State& state;

 private:
  static Config config_of(const std::string& source) {
    Config config = load_config(source).value();
    config.obstacles = 0;
    config.rounds = {{60, 1}};
    return config;
  }
};

TEST(PersephoneRules, PlaysEveryPhaseForItsTime) {
  Game game(
      load_config(
          R"({"rounds": [{"durationSecs": 2, "psychopomps": 2}, {"durationSecs": 1, "psychopomps": 0}]})")
          .value());
  while (game.join("")) continue;
  std::vector<int> ticks = {0};
  std::vector<int> moves;
  while (game.seed() == 1) {
    const State before = game.state();
    game.step();
    ++ticks.back();
    if (game.state().phase == before.phase) continue;
    ticks.push_back(0);
    if (before.phase != Phase::kExchange) continue;
    moves.push_back(0);
    for (int i = 0; i < before.count(); ++i)
      moves.back() += static_cast<int>(before.players[i].room != game.state().players[i].room);
  }
  EXPECT_THAT(ticks, ElementsAre(24, 360, 48, 360, 360, 192, 24, 360, 360, 192, 120, 240, 0));
  EXPECT_THAT(moves, ElementsAre(4, 0));
}

TEST(PersephoneRules, AllShareTheIntrosPageAndEndItByConfirmingTheLast) {
  Party party;
  party.game.open_lobby();
  party.wait_for(Phase::kRosterReveal);
  party.press(3, {kA, kRight, kA});
  EXPECT_EQ(party.state.view_of(0), View::kIntroSchedule);
  for (int player = 1; player < 10; ++player) party.press(player, {kA});
  party.press(5, {kLeft, kRight});
  party.press(0, {kA});
  EXPECT_EQ(party.state.phase, Phase::kRoleReveal) << "Going back cancels the confirmations.";
  for (int player = 1; player < 10; ++player) party.press(player, {kA});
  EXPECT_EQ(party.state.phase, Phase::kPlaying);
}

TEST(PersephoneRules, OpensAWhisperOnlyOutOfEarshotAndForgetsAnOldRequest) {
  Party party;
  party.game.hold(1, kA);
  party.press(0, {kA});
  EXPECT_THAT(party.whisper().members, ElementsAre(0));
  EXPECT_GT(party.state.players[1].notice_ends, party.state.tick);
  party.press(3, {kB});
  EXPECT_THAT(party.whisper().waiting, IsEmpty()) << "24 pixels is too far.";
  party.press(2, {kB});
  party.wait(239);
  EXPECT_THAT(party.whisper().waiting, ElementsAre(2));
  party.wait(1);
  EXPECT_THAT(party.whisper().waiting, IsEmpty());
  party.press(2, {kB, {}, kB});
  EXPECT_THAT(party.whisper().waiting, IsEmpty());
}

TEST(PersephoneRules, AdmittingErasesOffersAndAFullWhisperTakesNoRequest) {
  Party party;
  party.gather({0, 1, 2});
  party.press(2, {kB, kRight | kDown | kA});
  EXPECT_THAT(party.whisper().offers[1], ElementsAre(2));
  party.press(3, {kB});
  party.press(2, {kB, kRight, {}, kRight | kUp | kA});
  EXPECT_THAT(party.whisper().members, ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(party.whisper().offers[1], IsEmpty());
  party.press(4, {kB});
  EXPECT_THAT(party.whisper().waiting, IsEmpty());
}

TEST(PersephoneRules, AnItemIsSilentDuringItsCooldownEvenInAnotherWhisper) {
  Party party(R"({"actionRateLimits": {"GRANT": 0}})");
  party.gather({0, 1});
  party.choose(0, Item::kRoleOffer);
  for (const int player : {0, 1}) party.press(player, {kSelect});
  party.gather({0, 2});
  party.choose(0, Item::kRoleOffer);
  EXPECT_FALSE(party.state.players[0].menus.actions);
  EXPECT_THAT(party.whisper().offers[1], IsEmpty());
  party.wait(240);
  party.choose(0, Item::kRoleOffer);
  EXPECT_THAT(party.whisper().offers[1], ElementsAre(0));
  party.choose(0, Item::kTake);
  EXPECT_TRUE(party.state.players[0].menus.actions) << "An item that is not available leaves the menu open.";
}

TEST(PersephoneRules, AnOfferIsTakenAtOnceIfItIsTheOnlyOneAndOtherwiseByThePicker) {
  Party party;
  party.gather({0, 1, 2});
  party.choose(0, Item::kColorOffer);
  party.choose(1, Item::kColorOffer);
  EXPECT_TRUE(party.state.players[0].knows[1].knows_team());
  EXPECT_FALSE(party.state.players[0].knows[1].knows_role());
  EXPECT_THAT(party.whisper().messages.back().sprites, ElementsAre(0, 1, 2));

  party.state.whispers.begin()->second.offers[1] = {1, 2};
  party.choose(0, Item::kRoleAccept);
  party.press(0, {kLeft, kA});
  EXPECT_TRUE(party.state.qualifies(Team::kShades));
  EXPECT_THAT(party.whisper().offers[1], ElementsAre(1));
}

TEST(PersephoneRules, ChatIsCutIntoTwoLinesAndLostDuringItsCooldown) {
  Party party(R"({"chatMaxCharsPerLine": 3})");
  party.gather({0, 1});
  for (const int player : {0, 2}) {
    party.game.chat(player, "ab\ncdefg");
    party.wait(47);
    party.game.chat(player, "no");
    party.wait(1);
    party.game.chat(player, "yes");
  }
  EXPECT_EQ(party.whisper().messages.end()[-2].text, "def");
  EXPECT_EQ(party.whisper().messages.back().text, "yes");
  EXPECT_EQ(party.state.rooms[0].messages.back().text, "def");
}

TEST(PersephoneRules, TheLeadPassesInAWhisperOrByAMajority) {
  Party party;
  party.gather({4, 3});
  party.choose(4, Item::kPass);
  party.choose(3, Item::kTake);
  EXPECT_EQ(party.state.leader_of(0), 3);
  party.press(0, {kSelect, kB, kA});
  party.press(1, {kSelect, kB, {}, kB, {}, kB, {}, kB, kA});
  EXPECT_EQ(party.state.leader_of(0), 3);
  party.press(2, {kSelect, kB, {}, kB, kA});
  EXPECT_EQ(party.state.leader_of(0), 1);
  EXPECT_EQ(party.state.leader_of(1), 9);
}

TEST(PersephoneRules, LeadersChooseWithinTheQuotaAndThenMeet) {
  Party party;
  party.gather({4, 3});
  party.wait_for(Phase::kSelect);
  EXPECT_THAT(party.whisper().members, ElementsAre(3));
  party.press(4, {kLeft, kA, kRight, kA, kB, kLeft, kA});
  EXPECT_THAT(party.state.rooms[0].chosen, ElementsAre(3));
  party.press(9, {kB});
  EXPECT_EQ(party.state.rooms[1].chosen.size(), 1) << "A gap is filled at random.";
  party.press(4, {kSelect, kB});
  EXPECT_EQ(party.state.view_of(4), View::kSummit);
  EXPECT_THAT(party.state.whispers.at(party.state.players[4].whisper).members, ElementsAre(4, 9));
  party.wait_for(Phase::kReveal);
  EXPECT_EQ(party.state.players[3].room, 1);
  EXPECT_EQ(party.state.players[4].motion.position, (WorldPos{42, 50}));
}

TEST(PersephoneRules, DecidesWhoWins) {
  const struct {
    std::string_view name;
    std::vector<std::pair<int, int>> swaps;
    int sent_away;
    Outcome want;
    Role third = Role::kCerberus, fifth = Role::kShade;
  } cases[] = {
      {"no key pair", {{0, 1}}, 3, Outcome::kDraw},
      {"the Shades', wherever they stand", {{0, 2}}, 0, Outcome::kShades},
      {"the Nymphs'", {{1, 3}}, 3, Outcome::kNymphs},
      {"both, with Hades and Persephone together", {{0, 2}, {1, 3}}, 3, Outcome::kShades},
      {"both, with those two apart", {{0, 2}, {1, 3}}, 1, Outcome::kNymphs},
      {"an Echo of an absent role", {{0, 2}}, 3, Outcome::kShades, Role::kEchoOfCerberus},
      {"an Echo of a present one", {{0, 2}}, 3, Outcome::kDraw, Role::kEchoOfCerberus, Role::kCerberus},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.name);
    Party party;
    party.state.players[2].card.role = c.third;
    party.state.players[4].card.role = c.fifth;
    for (const auto& [a, b] : c.swaps) party.swap_roles(a, b);
    party.wait_for(Phase::kSelect);
    for (int k = 0; k < c.sent_away; ++k) party.press(4, {kRight});
    party.press(4, {kA});
    party.wait_for(Phase::kReveal);
    EXPECT_EQ(party.state.outcome, c.want);
  }
}

TEST(PersephoneRules, ShowingRolesDoesNotQualify) {
  Party party;
  party.gather({0, 2});
  for (const int player : {0, 2}) party.choose(player, Item::kShowRole);
  EXPECT_TRUE(party.state.players[0].knows[2].knows_role());
  EXPECT_FALSE(party.state.qualifies(Team::kShades));
}

// Presses and chats at random.
class Monkey final : public Bot {
 public:
  explicit Monkey(std::uint64_t seed) : random_(seed) {}
  void observe(Message /*message*/) override {}
  Action act() override {
    const unsigned mask = random_.below(3) > 0 ? 1U << random_.below(7) : random_.below(128);
    return {Buttons::from_mask(mask), random_.below(50) == 0 ? std::string(random_.below(80), '@') : ""};
  }
  [[nodiscard]] const BotStatus& status() const override { return status_; }

 private:
  Random random_;
  BotStatus status_;
};

void expect_consistent(const State& state) {
  for (int i = 0; i < state.count(); ++i) {
    const auto found = state.whispers.find(state.players[i].whisper);
    const Whisper* whisper = found != state.whispers.end() ? &found->second : nullptr;
    ASSERT_EQ(whisper != nullptr, state.players[i].whisper != kNobody);
    ASSERT_TRUE(whisper == nullptr ||
                (std::ranges::count(whisper->members, i) == 1 && whisper->members.size() <= 4));
    ASSERT_FALSE(state.players[i].leader && state.players[i].chosen);
  }
  if (state.phase < Phase::kPlaying) return;
  ASSERT_EQ(std::ranges::count(state.players, true, &Player::leader), 2);
  ASSERT_EQ(std::ranges::count(state.players, 1, &Player::room), state.count() / 2);
}

TEST(PersephoneRules, StaysConsistentUnderRandomButtons) {
  for (const int players : {2, 6, 10, 24}) {
    Config config{.deck = standard_deck(players), .rounds = {{15, 3}, {15, 1}}, .fast_timers = players > 6};
    config.cooldowns.items.fill(0);
    test::PersephoneMatch match(
        config, [](int /*player*/, std::uint64_t seed) { return std::make_unique<Monkey>(seed); });
    while (match.game().seed() < config.seed + 2) {
      match.step();
      ASSERT_NO_FATAL_FAILURE(expect_consistent(match.game().state())) << players;
    }
  }
}

TEST(PersephoneMovement, WalksOutOfWhatItStartsInButNotIntoAnything) {
  const std::array obstacles = {Rect{40, 40, 8, 8}};
  const std::array others = {WorldPos{70, 42}};
  Motion motion{{42, 42}};
  for (int tick = 0; tick < 40; ++tick) step_player({100, obstacles, others}, motion, {1, 0});
  EXPECT_EQ(motion.position, (WorldPos{63, 42}));
  for (int tick = 0; tick < 60; ++tick) step_player({100, obstacles, others}, motion, {0, 1});
  EXPECT_EQ(motion.position.y, 92);
}

TEST(PersephoneFog, IsWhatWalkingEachRayGives) {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const WorldPos viewer{random.between(1, 192), random.between(1, 192)};
    const WorldPos camera = world::camera_for(viewer, 200);
    const int reach = trial % 2 == 0 ? 12 : 70;
    const auto near = [&](int v) { return v + random.between(-reach, reach); };
    const std::array obstacles = {Rect{near(viewer.x), near(viewer.y), 8, 8},
                                  Rect{near(viewer.x), near(viewer.y), 8, 8}};
    ScreenMask slow;
    ScreenRect{0, 0, 64, 64}.for_each([&](ScreenPos block) {
      const Offset d = to_world({2 * block.x, 2 * block.y}, camera) - center_of(viewer);
      for (int k = 1, n = chebyshev(d); k < n; ++k) {
        const WorldPos p = center_of(viewer) + Offset{d.x * k / n, d.y * k / n};
        if (obstacles[0].contains(p) || obstacles[1].contains(p))
          return slow.set({2 * block.x, 2 * block.y, 2, 2});
      }
    });
    ASSERT_TRUE(fog_of(obstacles, viewer, camera) == slow) << "trial " << trial;
  }
}

TEST(PersephoneArt, HasNoTwoGlyphsFillsOrOutlinesAlike) {
  const Art& art = builtin_art();
  EXPECT_EQ(std::set(art.font.glyphs.begin(), art.font.glyphs.end()).size(), Font::kCharacters.size());
  std::set<std::uint64_t> masks;
  for (const Shape& shape : art.shapes) masks.insert({shape.fill, shape.outline});
  EXPECT_EQ(masks.size(), 2 * kShapeCount);
}

TEST(PersephoneConfig, ReadsTheGamesFieldsAndWritesThoseThatDiffer) {
  const Config config = load_config(R"({"roles": [{"role": "Hades", "team": "TeamA", "count": 1},
      {"role": "nymph", "team": "nymphs", "count": 2}], "rounds": [{"durationSecs": 9, "psychopomps": 0}],
      "actionRateLimits": {"_default": 5, "shout": 7, "Shout": 1}, "obstacleCount": 0, "fastTimers": true,
      "autoGrantWhisperEntry": true, "minPlayers": 3})")
                            .value();
  EXPECT_EQ(config.players(), 3);
  EXPECT_EQ(config.cooldowns.whisper, 5);
  EXPECT_EQ(config.cooldowns.shout, 7);
  EXPECT_THAT(config.unknown_keys, ElementsAre("actionRateLimits.Shout", "minPlayers"));
  const Config again = load_config(changed_rules_json(config)).value();
  EXPECT_TRUE(again.deck == config.deck && again.rounds == config.rounds &&
              again.cooldowns == config.cooldowns);
  EXPECT_TRUE(again.obstacles == 0 && again.fast_timers);
  EXPECT_EQ(changed_rules_json(load_config(R"({"obstacleCount": 5, "seed": 4})").value()), "{}");
}

TEST(PersephoneConfig, NumbersRolesAndTeamsAsTheGameDoes) {
  const char* names[] = {
      "Hades", "Persephone",    "Cerberus",           "Demeter",          "Shades",         "Nymphs",
      "Spy",   "Echo of Hades", "Echo of Persephone", "Echo of Cerberus", "Echo of Demeter"};
  const auto deck = [](const std::string& role, const std::string& team) {
    return load_config(fmt::format(R"({{"roles": [{{"role": {}, "team": {}, "count": 1}}]}})", role, team))
        .value()
        .deck;
  };
  for (int n = 0; n < kRoleCount; ++n)
    EXPECT_TRUE(deck(std::to_string(n), std::to_string(n % 2)) ==
                deck(fmt::format(R"("{}")", names[n]), n % 2 == 0 ? R"("TeamA")" : R"("TeamB")"))
        << n;
}

TEST(PersephoneConfig, ARoundMayLastAnyTimeAboveZero) {
  for (const auto& [seconds, ticks] :
       {std::pair{"7.5", 180}, {"0.001", 1}, {"1.01", 25}, {"1e300", 24'000'000}}) {
    const Config config =
        load_config(fmt::format(R"({{"rounds": [{{"durationSecs": {}, "psychopomps": 1}}]}})", seconds))
            .value();
    EXPECT_TRUE(load_config(changed_rules_json(config)).value().rounds == config.rounds);
    Game game(config);
    while (game.join("")) continue;
    while (game.state().phase != Phase::kPlaying) game.step();
    EXPECT_EQ(game.state().timer, ticks) << seconds;
  }
}

TEST(PersephoneConfig, TakesWhateverTheGameTakes) {
  for (const char* source : {R"({"mode": "tournament"})", R"({"mode": "tournament", "tokens": []})",
                             R"({"mode": "freeplay"})", R"({"mode": 3, "tokens": ["a"]})",
                             R"({"seed": 1e30})", R"({"obstacleCount": 1e12, "chatMaxCharsPerLine": 1e12})",
                             R"({"rounds": [{"durationSecs": 1, "psychopomps": 5000000000}]})",
                             R"({"roles": [{"role": 0, "team": 1, "count": 30}]})"}) {
    const Result<Config> config = load_config(source);
    ASSERT_TRUE(config) << config.error().message;
    EXPECT_FALSE(config->is_tournament());
  }
  const Cooldowns cooldowns =
      load_config(R"({"actionRateLimits": {"shout": -1, "_default": 2.5}})").value().cooldowns;
  EXPECT_EQ(std::pair(cooldowns.shout, cooldowns.whisper), std::pair(0, 3));
}

TEST(PersephoneRules, AnyHolderOfAKeyRoleCounts) {
  Party party(
      R"({"roles": [{"role": "Hades", "team": 0, "count": 2}, {"role": "Cerberus", "team": 0, "count": 8}]})");
  party.swap_roles(0, 1);
  EXPECT_FALSE(party.state.qualifies(Team::kShades));
  party.wait(kItemCooldownTicks);
  party.swap_roles(1, 3);
  EXPECT_EQ(party.state.key_pair(Team::kShades), std::pair(1, 3));
}

TEST(PersephoneRules, TheSelectScreenIgnoresWhatComesWithSelect) {
  Party party;
  party.wait_for(Phase::kSelect);
  party.press(4, {kA | kB | kSelect});
  EXPECT_THAT(party.state.rooms[0].chosen, IsEmpty());
  EXPECT_FALSE(party.state.rooms[0].committed);
}

TEST(PersephoneConfig, SaysWhatIsWrong) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"roles": []})", "add up to 0, and a game has 1 to 100 players"},
      {R"({"roles": [{"role": "Zeus", "team": "TeamA", "count": 2}]})", "roles[0].role must be one of Hades"},
      {R"({"roles": [{"role": "Spy", "team": "TeamC", "count": 2}]})", R"(roles[0].team must be "TeamA")"},
      {R"({"roles": [{"role": 11, "team": 0, "count": 2}]})",
       "roles[0].role must be a whole number from 0 to 10"},
      {R"({"rounds": []})", "at least one round"},
      {R"({"rounds": [{"durationSecs": 0, "psychopomps": 1}]})", "rounds[0].durationSecs must be"},
      {R"({"actionRateLimits": {"shout": "1"}})", "actionRateLimits.shout must be"},
      {R"({"obstacleCount": 1.5})", "obstacleCount must be a whole number"},
      {R"({"mode": "tournament", "tokens": ["a"]})", "each of its 10 players, and tokens has 1"},
  };
  for (const auto& [source, complaint] : cases) {
    const Result<Config> config = load_config(source);
    ASSERT_FALSE(config) << source;
    EXPECT_THAT(config.error().message, HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace crewpilot::persephone
