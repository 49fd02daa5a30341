// A press that is on its way when the screen changes does nothing that the policy did not choose.
#include <gmock/gmock.h>

#include "tests/bot/persephone/press_audit.h"
#include "tests/bot/persephone/staged_game.h"
#include "tests/support/bots.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

constexpr int kLatency = 8;

void expect_no_strays(const PressAudit& audit) {
  for (const auto& [kind, count] : audit.counts()) EXPECT_EQ(count.stray, 0) << kind;
}

Intent stand(const Situation& now) { return {now.beliefs.company ? Act::kStay : Act::kWalk}; }

// Puts the first in a whisper with the others.
Whisper& gather(State& state, const std::vector<int>& members) {
  constexpr int kId = 1000;
  for (const int member : members) state.players[member].whisper = kId;
  return state.whispers[kId] = {members};
}

TEST(PersephonePresses, WholeGamesHaveNoStrayActionAtAnyDelay) {
  const struct {
    selfplay::LinkSettings link;
    double seconds;
  } cases[] = {{{1, 5}, 2.5}, {{6, 3, 0.1}, 13}, {{14, 4}, 5}, {{30, 6}, 16}, {{60, 2}, 20}};
  std::uint64_t seed = 0;
  std::map<std::string, int> done;
  for (const auto& c : cases) {
    SCOPED_TRACE(c.link.latency);
    PressAudit audit(c.link);
    const auto fill = [&](int player, std::uint64_t own) {
      return audit.bot(player, test::policy_named(policies(), "default"), own);
    };
    test::PersephoneMatch match({.deck = standard_deck(6),
                                 .rounds = std::vector<Round>(2, {c.seconds, 1}),
                                 .fast_timers = c.link.latency < 10,
                                 .seed = ++seed},
                                fill, c.link);
    while (!match.game().state().outcome) audit.step(match);
    expect_no_strays(audit);
    for (const auto& [kind, count] : audit.counts()) done[kind] += count.all;
  }
  for (const char* kind : {"GRANT", "role swap", "vote", "hostage", "commit", "shout"})
    EXPECT_GT(done[kind], 0) << kind;
}

// In a room of four nobody has the votes, so there it may open the menu, and is not made leader just then.
TEST(PersephonePresses, BeingVotedInDuringTheSelectionTogglesAndCommitsNothing) {
  for (const auto& [rooms, presses] : {std::pair{"001100", 5}, {"0011000000", 2}}) {
    for (int last = 1; last <= presses; ++last) {
      SCOPED_TRACE(fmt::format("{}, press {}", rooms, last));
      PressAudit audit({kLatency});
      StagedGame scene(
          rooms, {4, 2},
          [&](int player, std::uint64_t seed) {
            return audit.bot(
                player, player < 2 ? test::policy_named(policies(), "default") : policy_from(stand), seed);
          },
          kLatency);
      State& state = scene.state();
      state.timer = 20;
      state.rooms[0].obstacles.clear();
      for (const int player : {0, 1}) state.players[player].motion.position = {4, 60 + 11 * player};
      int count = 0;
      std::array<Buttons, 2> held;
      scene.match.watch([&, small = std::string_view(rooms).size() == 6, stop = last](
                            const Game& /*game*/, const test::Turn& turn) {
        if (turn.slot > 1) return;
        const Buttons fresh =
            turn.action.buttons.fresh_since(std::exchange(held[turn.slot], turn.action.buttons));
        const bool opens_menu = fresh == kB && state.view_of(turn.slot) == View::kWhisper;
        if (state.phase != Phase::kSelect || !fresh.any_of(kA | kB) || (small && opens_menu)) return;
        if (++count != stop && !opens_menu) return;
        for (const int player : {0, 1, 4}) state.players[player].leader = player == turn.slot;
        state.timer = 3 * kLatency;
      });
      while (state.phase != Phase::kSummit) audit.step(scene.match);
      EXPECT_GE(count, last);
      expect_no_strays(audit);
    }
  }
}

TEST(PersephonePresses, TheEndOfARoundNeitherCommitsNorShoutsAWhisper) {
  const auto busy = [](const Situation& now) {
    if (!now.beliefs.company) return Intent{now.seen.view == View::kSelect ? Act::kSend : Act::kOpenWhisper};
    return Intent{.act = now.seen.whisper.menu_open ? Act::kStay : Act::kUse, .say = "A SECRET"};
  };
  for (const int latency : {3, 30}) {
    for (int ticks = 200; ticks < 200 + 3 * latency; ticks += latency / 2) {
      PressAudit audit({latency});
      StagedGame scene(
          "01", {0, 1},
          [&](int player, std::uint64_t seed) { return audit.bot(player, policy_from(busy), seed); },
          latency);
      scene.state().timer = ticks;
      for (int tick = 0; tick < ticks + 2 * latency; ++tick) audit.step(scene.match);
      EXPECT_EQ(scene.match.game().tally().whispers, 2);
      expect_no_strays(audit);
    }
  }
}

TEST(PersephonePresses, AnOfferThatIsWithdrawnDoesNotPassTheSwapToABystander) {
  const auto accept = [](const Situation& now) {
    return Intent{.act = now.beliefs.company ? Act::kUse : Act::kWalk,
                  .item = Item::kRoleAccept,
                  .players = Players().set(1)};
  };
  StagedGame scene(
      "000111", {2, 3},
      [&](int player, std::uint64_t seed) { return scripted(player == 0 ? Decide(accept) : stand, seed); },
      kLatency);
  State& state = scene.state();
  scene.match.step();
  std::vector<int>& offers = gather(state, {0, 1, 2}).offers_of(Swap::kRole) = {1, 2};
  bool has_opened = false;
  scene.match.watch([&](const Game& /*game*/, const test::Turn& turn) {
    has_opened = has_opened || state.players[0].menus.picker;
    if (turn.slot == 0 && state.players[0].menus.picker && turn.action.buttons.any_of(kA))
      std::erase(offers, 1);
  });
  for (int tick = 0; tick < 150; ++tick) scene.match.step();
  EXPECT_TRUE(has_opened);
  EXPECT_FALSE(state.players[0].knows[2].knows_role());
}

TEST(PersephonePresses, ARequestThatIsWithdrawnDoesNotPassTheGrantToAnOpponent) {
  const auto nymph = [](const Situation& /*now*/) { return Intent{.say = "I AM A NYMPH"}; };
  StagedGame scene(
      "001110", {5, 2},
      [&](int player, std::uint64_t seed) {
        return player == 0 ? bot_with("default", seed) : scripted(player == 5 ? Decide(nymph) : stand, seed);
      },
      kLatency);
  State& state = scene.state();
  state.rooms[0].obstacles.clear();
  state.players[1].motion.position = {60, 60};
  while (state.players[0].whisper == kNobody) scene.match.step();
  const int id = state.players[0].whisper;
  for (const int asker : {1, 5}) {
    state.whispers[id].waiting.push_back(asker);
    state.whispers[id].messages.push_back({kNobody, std::string(says::kRequestsEntry), {asker}});
    state.players[asker].waiting_for = id;
    state.players[asker].request_ends = INT_MAX;
  }
  scene.match.watch([&](const Game& /*game*/, const test::Turn& turn) {
    if (turn.slot == 0 && state.players[0].menus.actions && turn.action.buttons.any_of(kA))
      state.players[1].request_ends = 0;
  });
  for (int tick = 0; tick < 100; ++tick) {
    scene.match.step();
    ASSERT_EQ(state.players[5].whisper, kNobody);
  }
}

TEST(PersephonePresses, VotesThatANewLeaderShiftsElectNobodyAndAreWithdrawn) {
  StagedGame scene("0101010101", {2, 1}, all("default"), kLatency);
  State& state = scene.state();
  bool has_changed = false;
  scene.match.watch([&](const Game& /*game*/, const test::Turn& turn) {
    if (turn.slot != 0 || turn.action.buttons != kA || std::exchange(has_changed, true)) return;
    for (Player& player : state.players) player.vote = kNobody;
    std::swap(state.players[2].leader, state.players[6].leader);
    state.rooms[0].messages.push_back({kNobody, std::string(says::kNewLeader), {6}});
  });
  scene.run_to(Phase::kSelect);
  EXPECT_TRUE(has_changed);
  EXPECT_EQ(state.leader_of(0), 6);
  for (const int player : {0, 4, 6, 8})
    EXPECT_THAT(state.players[player].vote, testing::AnyOf(kNobody, 4)) << player;
}

}  // namespace
}  // namespace crewpilot::persephone
