// Whether a report finds what lost the games.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "bot/among_them/policy_bot.h"
#include "engine/crewrift/definition.h"
#include "engine/games.h"
#include "game/crewrift/vocabulary.h"
#include "nav/baking/bake.h"
#include "perception/crewrift/perceiver.h"
#include "record/tick.h"
#include "review/report/finding_words.h"
#include "review/report/report.h"
#include "selfplay/results/account_json.h"
#include "selfplay/results/account_keeper.h"
#include "tests/support/batches.h"
#include "tests/support/planted.h"

namespace crewpilot::review {
namespace {

using selfplay::Weakness;
using test::Plant;

struct PlantCase {
  const char* name;
  Plant plant;
  Weakness weakness;
};
// The first three are one of each kind.
constexpr PlantCase kPlants[] = {{"in company", Plant::kKillsInCompanyLate, Weakness::kKillsBeforeWitnesses},
                                 {"believes chat", Plant::kBelievesChat, Weakness::kVotesOnRumour},
                                 {"rests", Plant::kRests, Weakness::kDawdles},
                                 {"only in company", Plant::kKillsInCompany, Weakness::kKillsBeforeWitnesses},
                                 {"last word", Plant::kBelievesLastWord, Weakness::kVotesOnRumour},
                                 {"starts late", Plant::kStartsLate, Weakness::kDawdles},
                                 {"on sight", Plant::kKillsOnSight, Weakness::kKillsBeforeWitnesses},
                                 {"joins votes", Plant::kJoinsVotes, Weakness::kVotesOnRumour},
                                 {"wanders", Plant::kWanders, Weakness::kDawdles}};

selfplay::Contestant planted(const PlantCase& c) {
  static const auto kMaps = std::make_shared<crewrift::MapStore>(bake);
  const auto make_bot = [plant = c.plant](std::uint64_t seed) {
    return std::make_unique<among_them::PolicyBot>(
        std::make_unique<crewrift::Perceiver>(kMaps),
        [plant](among_them::Role role) { return make_planted_policy(plant, role); }, seed,
        among_them::BotSettings{.assumed = crewrift::kDefaultRules});
  };
  return {c.name, c.name, make_bot};
}

selfplay::Setup default_crewrift() {
  static const Scenario kScenario =
      crewrift::definition().load_scenario("{}", "", [](const std::string&) {}).value();
  selfplay::Setup setup{.scenario = kScenario, .bot_map = kScenario.map};
  setup.teams.fill(setup.load_contestant("default").value());
  return setup;
}

selfplay::Summary summary_of(const selfplay::Setup& setup, std::uint64_t first_seed, int games) {
  selfplay::Summary summary(setup.game());
  const selfplay::GamePlayer player(setup);
  for (int k = 0; k < games; ++k)
    summary.add(
        selfplay::parse_game(engine::built_in_games(), player.play(first_seed + k).value().line, "").value());
  return summary;
}

// The planted policy has every seat of the role that its weakness is in.
void expect_first_finding(const PlantCase& c, std::uint64_t first_seed, int games) {
  selfplay::Setup setup = default_crewrift();
  setup.teams[c.weakness == Weakness::kKillsBeforeWitnesses ? 1 : 0] = planted(c);
  const selfplay::Summary summary = summary_of(setup, first_seed, games);
  const std::string text = report_text({{summary}});
  const std::vector<selfplay::Finding> findings = leading_findings(summary);
  ASSERT_FALSE(findings.empty()) << text;
  EXPECT_EQ(std::pair(findings[0].player, findings[0].weakness),
            std::pair(std::string_view(c.name), c.weakness))
      << text;
  EXPECT_THAT(text, testing::StartsWith(fmt::format("What cost the most games\n1. {}, as ", c.name)));
  fmt::print("{}: {}\n", c.name, text.substr(text.find('\n') + 1, text.find("\nsetup") - text.find('\n')));
}

TEST(Findings, TheFirstNamesAPlantedWeakness) {
  for (const PlantCase& c : std::span(kPlants).first(3)) expect_first_finding(c, 1, 16);
}

// The default imposter takes risks of its own, so this shows that the finding is not made of every imposter.
TEST(Findings, AnImposterThatKillsOnlyThoseWhoAreAloneIsNotBlamedForWitnesses) {
  selfplay::Setup setup = default_crewrift();
  setup.teams.fill(setup.load_contestant("baseline").value());
  const selfplay::Summary summary = summary_of(setup, 1, 8);
  const std::vector<selfplay::Finding> findings = findings_in(summary.profiles);
  const auto first = std::ranges::find(findings, kTeams[1], &selfplay::Finding::role);
  ASSERT_NE(first, findings.end());
  EXPECT_EQ(first->weakness, Weakness::kSlowToKill);
}

// These two take minutes. docs/reports.md gives their results.
TEST(Findings, DISABLED_TheFirstNamesEveryPlantOnOtherSeeds) {
  for (const std::uint64_t first_seed : {4001, 5001}) {
    for (const PlantCase& c : kPlants) expect_first_finding(c, first_seed, 30);
  }
}

TEST(Findings, DISABLED_InALeagueAnEntrantsFirstNamesItsOwn) {
  int named = 0;
  for (std::size_t first = 0; first < std::size(kPlants); first += 3) {
    selfplay::Setup setup = default_crewrift();
    for (selfplay::Contestant& filler : setup.teams) filler.entrant = selfplay::kFillerName;
    for (const PlantCase& c : std::span(kPlants).subspan(first, 3))
      setup.entrants.emplace_back(planted(c)).entrant = c.name;
    const selfplay::Summary summary = summary_of(setup, 3001, 200);
    const std::vector<selfplay::Finding> findings = findings_in(summary.profiles);
    for (const PlantCase& c : std::span(kPlants).subspan(first, 3)) {
      const auto own = std::ranges::find(findings, std::string_view(c.name), &selfplay::Finding::player);
      ASSERT_NE(own, findings.end());
      named += own->weakness == c.weakness ? 1 : 0;
    }
    fmt::print("{}\n", summary_text({{summary}}));
  }
  EXPECT_GE(named, 7)
      << "one seat that follows careful players loses few games by it, but the other plants do";
}

// Seats 0 to 2 are crew, and 3 is an imposter.
selfplay::GameRecord game_with(Account account, Side outcome, const std::string& first_policy = "p") {
  selfplay::GameRecord game{.outcome = outcome, .account = std::move(account)};
  for (int seat = 0; seat < 4; ++seat) {
    const Side role = kTeams[seat / 3];
    game.seats.push_back({role, seat == 0 ? first_policy : "q", role == outcome});
  }
  return game;
}

Account::Meeting meeting_of(int ejected, std::vector<Account::Vote> votes) {
  return {.frame = 200, .end = 300, .ejected = ejected, .votes = std::move(votes)};
}

TEST(Findings, ALossIsBlamedOnTheHeaviestFault) {
  const Account::Deed seen{100, 3, 1, {}, "Galley", {0}};
  const Account::Deed unseen{100, 3, 0};
  const auto idle = [](int ticks, int left, std::vector<Account::Meeting> meetings = {}) {
    return Account{.tasks_left = {left, 0, 0, 0},
                   .time = {{"standing", {ticks, 0, 0, 0}}, {"walking", {100 - ticks, 100, 100, 0}}},
                   .meetings = std::move(meetings)};
  };
  const Account::Meeting lynching = meeting_of(1, {{250, 0, 1, "rumour"}});
  const struct {
    const char* name;
    Account account;
    Side loser;
    Weakness want;
  } cases[] = {
      {"nothing happened", {}, kTeams[0], Weakness::kNone},
      {"idle, with tasks left", idle(50, 1), kTeams[0], Weakness::kDawdles},
      {"idle, but done in time", idle(50, 0), kTeams[0], Weakness::kNone},
      {"a little idle, and a wrong ejection", idle(26, 1, {lynching}), kTeams[0], Weakness::kVotesOnRumour},
      {"wholly idle, and a wrong ejection", idle(100, 1, {lynching}), kTeams[0], Weakness::kDawdles},
      {"its own evidence",
       {.meetings = {meeting_of(1, {{250, 0, 1, "near_body"}})}},
       kTeams[0],
       Weakness::kVotesOnWeakEvidence},
      {"a forced guess",
       {.meetings = {meeting_of(1, {{250, 0, 1, "rumour", "tactical"}})}},
       kTeams[0],
       Weakness::kGuessesWrong},
      {"a witness skips",
       {.kills = {seen}, .meetings = {meeting_of(-1, {{250, 0, Account::kSkip}, {250, 3, Account::kSkip}})}},
       kTeams[0],
       Weakness::kSparesKiller},
      {"a witness follows the others",
       {.kills = {seen}, .meetings = {meeting_of(-1, {{250, 0, 2, "vote"}, {250, 3, Account::kSkip}})}},
       kTeams[0],
       Weakness::kVotesOnRumour},
      {"it died alone", {.kills = {unseen}}, kTeams[0], Weakness::kKilledUnseen},
      {"someone left", {.ending = ending::kAbsence, .kills = {unseen}}, kTeams[0], Weakness::kNone},
      {"a witness votes",
       {.kills = {seen}, .meetings = {meeting_of(3, {{250, 0, 3, "near_body"}})}},
       kTeams[1],
       Weakness::kKillsBeforeWitnesses},
      {"the source of the hearsay",
       {.meetings = {meeting_of(3, {{250, 0, 3, "fake_task"}, {251, 1, 3, "reason"}, {252, 2, 3, "vote"}})}},
       kTeams[1],
       Weakness::kFakesTasks},
      {"two cooldowns wasted",
       {.cooldown = 100, .time = {{"hunting", {0, 0, 0, 200}}}},
       kTeams[1],
       Weakness::kSlowToKill},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.name);
    selfplay::Profiles profiles;
    profiles.add(game_with(c.account, Side(1 - c.loser.index)));
    EXPECT_EQ(profiles.by_player.at({c.loser, c.loser == kTeams[0] ? "p" : "q"}).weaknesses[c.want].losses,
              1);
  }
}

TEST(Findings, CostIsWhatOthersDoNotLoseOrElseAnUpperBound) {
  const Account own_fault{.meetings = {meeting_of(1, {{250, 0, 1, "rumour"}})}};
  const Account shared_fault{.kills = {{100, 3, 0}, {150, 3, 1}}};
  selfplay::Summary summary(crewrift::definition());
  for (int k = 0; k < 100; ++k)
    summary.profiles.add(game_with(k < 20   ? own_fault
                                   : k < 60 ? shared_fault
                                            : Account{},
                                   kTeams[k < 60 ? 1 : 0]));
  const std::vector<selfplay::Finding> findings = findings_in(summary.profiles);
  ASSERT_EQ(findings.size(), 4);
  // q is voted out in those games, which p is not.
  for (const selfplay::Finding& own : std::span(findings).first(2)) {
    EXPECT_TRUE(own.stands_out);
    EXPECT_DOUBLE_EQ(*own.cost.mean, 20);
    EXPECT_NEAR(own.cost.interval->low, 12.4, 0.1);
    EXPECT_NEAR(own.cost.interval->high, 28.9, 0.1);
  }
  const FindingWords words = words_of(*summary.game, findings[2]);
  EXPECT_EQ(words.headline, "p, as crew, is killed with nobody watching");
  EXPECT_THAT(words.cost, testing::StartsWith("It cost at most 40 of 100 games"));
  EXPECT_EQ(words.contrast, "It showed in 40 games, of which 0% were won, against 67% of the other 60.");
  EXPECT_EQ(words.caution, "");

  selfplay::Profiles few;
  few.add(game_with(own_fault, kTeams[1]));
  EXPECT_THAT(words_of(*summary.game, findings_in(few).at(0)).caution, testing::HasSubstr("too few games"));
}

TEST(Findings, CalibrationSetsStatedChancesAgainstTheTruth) {
  selfplay::Profiles profiles;
  for (const auto& [suspect, chance] : {std::pair{3, 90}, {1, 80}, {3, 100}, {2, 10}})
    profiles.add(game_with(
        {.meetings = {meeting_of(-1, {{250, 0, Account::kSkip, "", "skip", suspect, chance}})}}, kTeams[0]));
  const selfplay::Profile& p = profiles.by_player.at({kTeams[0], "p"});
  EXPECT_THAT(p.chances[4], testing::FieldsAre(3, 270, 2));
  EXPECT_THAT(p.chances[0], testing::FieldsAre(1, 10, 0));
  EXPECT_DOUBLE_EQ(*p.brier_score(), (0.01 + 0.64 + 0 + 0.01) / 4);
}

TEST(Accounts, AVoteNamesItsChiefEvidence) {
  const struct {
    std::vector<record::Evidence> evidence;
    const char *truth, *want;
  } cases[] = {{{{"red", "fake_task", "", 0, 2}, {"red", "rumour", "", 0, 1}, {"blue", "saw_kill", "", 0, 9}},
                "",
                "fake_task"},
               {{{"red", "near_body", "", 0, 1}, {"red", "vote", "", 0, 0.7}, {"red", "rumour", "", 0, 0.8}},
                "",
                "rumour"},
               {{{"red", "opportunity", "", 0, 0.2}}, "hearsay", "hearsay"},
               {{{"red", "opportunity", "", 0, 0.2}}, "", "opportunity"},
               {{{"red", "saw_kill", "", 0, 0.1}, {"red", "witness", "", 0, 3}}, "", "saw_kill"},
               {{{"red", "did_task", "", 0, -2}}, "", ""}};
  for (const auto& c : cases) {
    Account::Vote vote{.seat = 1, .target = 0, .evidence = c.truth};
    selfplay::add_beliefs(
        {.suspicions = {{"blue", 0.9}, {"red", 0.426}}, .stage = "vote", .evidence = c.evidence},
        {"red", "lime", "blue"}, kTeams[0], vote);
    EXPECT_EQ(std::tuple(vote.evidence, vote.suspect, vote.chance), std::tuple(c.want, 0, 43));
  }
}

TEST(Accounts, AStrangersWordIsTakenOnlyForItsOwnVote) {
  Account account{.players = {"red", "lime", "blue", "pink"},
                  .meetings = {meeting_of(0, {{1, 1, 0}, {2, 2, 0, "hearsay"}, {3, 3, 0, "saw_kill"}})}};
  account.meetings[0].chat = {
      {1, 1, "Red faked a task"}, {1, 2, "red sus. pink is faking"}, {1, 3, "red faked"}};
  selfplay::add_claims(account);
  std::vector<std::string> kinds;
  for (const Account::Vote& vote : account.meetings[0].votes) kinds.push_back(vote.evidence);
  EXPECT_THAT(kinds, testing::ElementsAre("fake_task", "hearsay", "saw_kill"));
}

TEST(Accounts, AgreeWithTheServersOwnCountsAndSurviveTheirJson) {
  selfplay::Setup setup = default_crewrift();
  setup.link = {.latency = 1, .jitter = 2};
  setup.seats[2] = setup.load_contestant("baseline").value();
  int votes = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const std::string text = selfplay::GamePlayer(setup).play(seed).value().line;
    const auto line = nlohmann::ordered_json::parse(text);
    const Account account = *selfplay::parse_game(engine::built_in_games(), text, "").value().account;
    EXPECT_EQ(selfplay::account_json(account), line["account"]);
    EXPECT_EQ(account.vents.size(), line["events"]["vents"]);
    EXPECT_EQ(
        std::ranges::count_if(account.meetings, [](const Account::Meeting& m) { return m.ejected >= 0; }),
        line["events"]["ejections"]);
    for (int seat = 0; seat < 8; ++seat) {
      int against = 0, skips = 0, ticks = 0;
      for (const Account::Meeting& meeting : account.meetings) {
        const auto vote = std::ranges::find(meeting.votes, seat, &Account::Vote::seat);
        if (vote == meeting.votes.end()) continue;
        ++(vote->target >= 0 ? against : skips);
        EXPECT_THAT(vote->stage, testing::AnyOf("vote", "tactical", "skip"));
      }
      for (const auto& [name, by_seat] : account.time)
        ticks += name == activity::kMeetings ? 0 : by_seat[seat];
      const auto& results = line["results"];
      EXPECT_EQ(std::ranges::count(account.kills, seat, &Account::Deed::seat), results["kills"][seat]);
      EXPECT_EQ(against, results["vote_players"][seat]);
      EXPECT_EQ(skips, results["vote_skip"][seat]);
      EXPECT_EQ(ticks, line["ticks"]);
      votes += against;
    }
  }
  EXPECT_GT(votes, 0);
}

TEST(Accounts, ADamagedOneIsRefusedByItsField) {
  const auto error_with = [](const std::string& fields) {
    std::string line = test::made_up_line("x", 1);
    line.insert(line.rfind('}'), R"(,"account":{"ending":"","start":0,"end":9,)" + fields + "}");
    const auto game = selfplay::parse_game(engine::built_in_games(), line, "f");
    return game ? "" : game.error().message;
  };
  EXPECT_EQ(error_with(R"("version":1,"later":true)"), "");
  EXPECT_THAT(error_with(R"("version":2)"), testing::HasSubstr("newer crewpilot"));
  EXPECT_THAT(error_with(R"("version":1,"kills":[[1,3,0,0,0,"",[]]])"),
              testing::HasSubstr("account.kills[0][1]"));
  EXPECT_THAT(error_with(R"("version":1,"time":{"moving":[1]})"), testing::HasSubstr("account.time.moving"));
}

}  // namespace
}  // namespace crewpilot::review
