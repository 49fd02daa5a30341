// Play beside and against players who do not know the convention.
#include <gmock/gmock.h>

#include "tests/bot/persephone/press_audit.h"
#include "tests/bot/persephone/staged_game.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

// A silent player who stays where it is, and swaps roles only with someone whom it has seen to be a teammate.
struct Wary {
  enum class Colors { kOffers, kAccepts, kIgnores };
  Colors colors = Colors::kAccepts;
  bool hosts = false;  // It never asks to enter, and opens a whisper once somebody has stood by for a while.
  int unheard_ticks = 0;

  Intent operator()(const Situation& now) {
    if (!now.beliefs.company) return outside(now);
    const Company& company = *now.beliefs.company;
    const WhisperView& whisper = now.seen.whisper;
    const auto use = [&](Item item) {
      return Intent{.act = now.can_use(item) ? Act::kUse : Act::kStay, .item = item};
    };
    if (company.info_is_stale) return {Act::kReadInfo};
    if (company.others.none())
      return whisper.wants_in ? use(Item::kGrant) : Intent{hosts ? Act::kStay : Act::kWalk};
    if (whisper.picker) {
      return {.act = Act::kUse,
              .item = whisper.picker->swap == Swap::kRole ? Item::kRoleAccept : Item::kColorAccept};
    }
    const Person& other = now.beliefs.people[std::countr_zero(company.others.to_ulong())];
    if (other.color == now.team() && whisper.offer == OfferSign::kRole) return use(Item::kRoleAccept);
    if (colors == Colors::kAccepts && whisper.offer == OfferSign::kColor) return use(Item::kColorAccept);
    if (colors == Colors::kOffers && !other.color && now.control.offered_color_at < company.last_entry)
      return use(Item::kColorOffer);
    return {Act::kStay};
  }

  Intent outside(const Situation& now) {
    if (!now.seen.world.position) return {};
    bool is_visited = false;
    bool is_invited = false;
    for (const Figure& figure : now.seen.world.players) {
      if (!in_range(figure.position, *now.seen.world.position, kNearRange)) continue;
      is_visited = true;
      is_invited = is_invited || figure.whispering;
    }
    if (!hosts) return {is_invited ? Act::kAskEntry : Act::kWalk};
    unheard_ticks = is_visited && !is_invited ? unheard_ticks + 1 : 0;
    return {unheard_ticks > 2 * kTicksPerSecond ? Act::kOpenWhisper : Act::kWalk};
  }
};

// Hades is ours, and shares a bare room with `other` and with an idle leader who says that it is a Nymph.
struct Visit {
  Visit(int other, const Wary& wary, int latency)
      : audit({latency}),
        scene(
            other == 1 ? "001110" : "011010", {5, 2},
            [&](int player, std::uint64_t seed) {
              if (player == 0) return audit.bot(0, test::policy_named(policies(), "default"), seed);
              if (player == other) return scripted(wary, seed);
              return scripted([](const Situation& /*now*/) { return Intent{.say = "I AM A NYMPH"}; }, seed);
            },
            latency) {
    State& state = scene.state();
    state.rooms[0].obstacles.clear();
    state.players[0].motion.position = {20, 50};
    state.players[other].motion.position = {55, 50};
    state.players[5].motion.position = {80, 15};
    while (state.phase == Phase::kPlaying) audit.step(scene.match);
    for (const auto& [kind, count] : audit.counts()) EXPECT_EQ(count.stray, 0) << kind;
  }

  PressAudit audit;
  StagedGame scene;
};

TEST(PersephoneStrangers, APartnerWhoWantsToSeeItsTeamFirstIsShownIt) {
  using enum Wary::Colors;
  for (const Wary::Colors colors : {kOffers, kAccepts, kIgnores}) {
    for (const int latency : {0, 3}) {
      SCOPED_TRACE(fmt::format("manner {}, latency {}", static_cast<int>(colors), latency));
      Visit visit(1, {colors}, latency);
      EXPECT_TRUE(visit.scene.state().qualifies(Team::kShades));
      EXPECT_EQ(visit.audit.counts().contains("colour swap"), colors != kIgnores);
    }
  }
}

TEST(PersephoneStrangers, AnOpponentsColourEndsTheVisitForGood) {
  Visit visit(3, {}, 0);
  EXPECT_EQ(visit.audit.counts().at("colour swap").all, 1);
  EXPECT_FALSE(visit.audit.counts().contains("R.OFFER"));
  EXPECT_EQ(visit.scene.match.game().tally().whispers, 1);
}

TEST(PersephoneStrangers, APartnerWhoOnlyHostsIsGivenRoomTo) {
  Visit visit(1, {.hosts = true}, 0);
  EXPECT_TRUE(visit.scene.state().qualifies(Team::kShades));
}

TEST(PersephoneStrangers, AKeyLeaderHandsOverBeforeItSearchesTheSilent) {
  // Hades leads two Shades and two silent Nymphs.
  StagedGame scene("0111000011", {0, 2}, [](int player, std::uint64_t seed) {
    const bool is_shade = player < 2 || (player > 3 && player % 2 == 0);
    return bot_with(is_shade ? "default" : "idle", seed);
  });
  scene.run_to(Phase::kSummit);
  EXPECT_THAT(scene.state().rooms[0].chosen, testing::ElementsAre(0));
}

TEST(PersephoneStrangers, ALeaderInMixedCompanyDoesNotWaitForThePartnerToBeSent) {
  // Hades and the leader are two of five. Two Nymphs shout, and the third is silent.
  StagedGame scene("0111001010", {4, 2}, [](int player, std::uint64_t seed) {
    if (player == 0 || player == 4) return bot_with("default", seed);
    if (player != 5 && player != 7) return bot_with("idle", seed);
    return scripted([](const Situation& /*now*/) { return Intent{.say = "I AM A NYMPH"}; }, seed);
  });
  scene.run_to(Phase::kSummit);
  EXPECT_THAT(scene.state().rooms[0].chosen, testing::ElementsAre(0));
}

}  // namespace
}  // namespace crewpilot::persephone
