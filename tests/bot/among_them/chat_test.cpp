// What the chat reader takes from plain English. The labels are model-labelled.
#include "bot/among_them/deduction/chat.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/random.h"
#include "perception/among_them/perceiver.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

constexpr std::string_view kCrewriftNames[] = {"red",    "blue", "green",  "pink",  "orange", "yellow",
                                               "purple", "cyan", "lime",   "brown", "beige",  "navy",
                                               "teal",   "rose", "maroon", "gray"};

// Like "witness red (death of blue), vouch lime".
std::string reading_of(std::string_view message) {
  constexpr std::string_view kKinds[] = {"witness", "reasoned", "rumour", "stock", "vouch"};
  std::string text;
  for (const Statement& said : statements_in(message, kColorNames)) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", kKinds[static_cast<int>(said.kind)],
                        kColorNames[said.subject]);
    if (said.needs_death)
      text += said.victim ? fmt::format(" (death of {})", kColorNames[*said.victim]) : " (death)";
  }
  return text;
}

std::string in_capitals(std::string text) {
  for (char& c : text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return text;
}

void expect_readings(std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [message, want] : cases) {
    EXPECT_EQ(reading_of(message), want) << message;
    EXPECT_EQ(reading_of(in_capitals(message)), want) << message << ", in capitals";
  }
}

std::vector<nlohmann::json> shared_lines() {
  std::ifstream file(test::game_data().parent_path() / "cases" / "chat.jsonl");
  std::vector<nlohmann::json> rows;
  for (std::string line; std::getline(file, line);) rows.push_back(nlohmann::json::parse(line));
  return rows;
}

void expect_as_labelled(const nlohmann::json& row, std::span<const std::string_view> names) {
  std::vector<std::string> accuses;
  std::vector<std::string> vouches;
  for (const Statement& said : statements_in(row["text"].get<std::string>(), names))
    (said.kind == Statement::Kind::kVouch ? vouches : accuses).emplace_back(names[said.subject]);
  EXPECT_THAT(accuses, testing::UnorderedElementsAreArray(row["accuses"].get<std::vector<std::string>>()))
      << row;
  EXPECT_THAT(vouches, testing::UnorderedElementsAreArray(row["vouches"].get<std::vector<std::string>>()))
      << row;
}

TEST(ChatReader, ReadsTheSharedLinesWithEitherGamesColours) {
  REQUIRE_GAME_DATA();
  const std::vector<nlohmann::json> rows = shared_lines();
  ASSERT_FALSE(rows.empty());
  for (const nlohmann::json& row : rows) {
    if (row.value("game", "") != "crewrift") expect_as_labelled(row, kColorNames);
    if (row.value("game", "") != "among-them") expect_as_labelled(row, kCrewriftNames);
  }
}

TEST(ChatReader, KillsAndVents) {
  expect_readings({
      {"red killed blue", "witness red (death of blue)"},
      {"I saw red kill", "witness red (death)"},
      {"i watched green stab yellow in reactor", "witness green (death of yellow)"},
      {"pink just murdered lime in front of me", "witness pink (death of lime)"},
      {"orange walked up to blue and killed him", "witness orange (death)"},
      {"saw white go into admin and kill black", "witness white (death of black)"},
      {"caught brown venting", "witness brown"},
      {"lime jumped into the vent in medbay", "witness lime"},
      {"Yellow popped out of the vent right next to me", "witness yellow"},
      {"red used a vent", "witness red"},
      {"green has killed twice", "witness green (death)"},
      {"it was red who killed blue", "witness red (death of blue)"},
      {"pink is the one who vented", "witness pink"},
      {"red in elec vented", "witness red"},
      {"I literally saw Gray hop in a vent", "witness gray"},
      {"red took out blue", "witness red (death of blue)"},
      {"Just saw Red slip into the vent in Electrical!", "witness red"},
      {"pink came out of the electrical vent", "witness pink"},
      {"the one who killed blue is red", "witness red (death of blue)"},
      {"I saw the kill, it was pink", "witness pink (death)"},
  });
}

TEST(ChatReader, ThePassive) {
  expect_readings({
      {"blue was killed by red", "witness red (death of blue)"},
      {"blue was stabbed in storage by green", "witness green (death of blue)"},
      {"I saw pink get killed by lime", "witness lime (death of pink)"},
      {"yellow has been murdered by orange", "witness orange (death of yellow)"},
      {"blue died to red", "witness red (death of blue)"},
      {"blue is dead, killed by red", "witness red (death of blue)"},
      {"blue's killer is red", "witness red (death of blue)"},
      {"red was caught venting", "witness red"},
      {"I was being followed by green", "reasoned green"},
  });
}

TEST(ChatReader, Victims) {
  expect_readings({
      {"red was killed", ""},
      {"red got killed in electrical", ""},
      {"blue is dead. killed in admin", ""},
      {"someone killed green", ""},
      {"the imposter killed green", ""},
      {"I found red killed in admin", ""},
      {"yellow died near the vent", ""},
      {"red found blue's body", ""},
      {"pink reported the body", ""},
      {"it was red who died", ""},
      {"red is lying dead in storage", ""},
      {"green was killed by the vent", ""},
      {"orange was ejected", ""},
      {"whoever killed blue vented", ""},
      {"I found a body in Admin. It's Lime.", ""},
      {"the imposter got green", ""},
      {"red was the killer's victim", ""},
      {"red killed blue. blue was with me", "witness red (death of blue)"},
  });
}

TEST(ChatReader, Reasons) {
  expect_readings({
      {"red was near the body", "reasoned red (death)"},
      {"I saw lime standing over pink's body", "reasoned lime (death of pink)"},
      {"green ran away from the body", "reasoned green (death)"},
      {"red self reported", "reasoned red (death)"},
      {"self report by yellow", "reasoned yellow (death)"},
      {"blue is faking tasks", "reasoned blue"},
      {"orange was pretending to do wires", "reasoned orange"},
      {"brown keeps tailing me", "reasoned brown"},
      {"pink chased me through storage", "reasoned pink"},
      {"red lied about being in admin", "reasoned red"},
      {"Red's story doesn't add up", "reasoned red"},
      {"vote red because he was alone in elec", "reasoned red"},
      {"body in nav and white was right next to it", "reasoned white (death)"},
      {"red was the only one near the body", "reasoned red (death)"},
      {"green tried to kill me", "reasoned green"},
      {"I think red vented", "reasoned red"},
      {"red must have killed blue", "reasoned red (death of blue)"},
      {"lime sus: they were tailing me, lurking on a vent", "reasoned lime"},
      {"orange sus: followed blue before they died, next to blue's body", "reasoned orange (death of blue)"},
      {"pink sus: saw them kill blue", "witness pink (death of blue)"},
      {"I found Blue's body in Navigation with Red standing over it.", "reasoned red (death)"},
      {"found orange standing over green", "reasoned orange (death of green)"},
      {"red is gonna kill me", "reasoned red"},
      {"red stop lying", "reasoned red"},
  });
}

TEST(ChatReader, BareAccusations) {
  expect_readings({
      {"red imp", "rumour red"},
      {"blue is sus af", "rumour blue"},
      {"green sussy", "rumour green"},
      {"lime is acting really weird", "rumour lime"},
      {"im on red", "rumour red"},
      {"on red", "rumour red"},
      {"sus on yellow", "rumour yellow"},
      {"my vote is on pink", "rumour pink"},
      {"My top suspect is Orange.", "rumour orange"},
      {"I suspect brown", "rumour brown"},
      {"lets vote out gray", "rumour gray"},
      {"kick white", "rumour white"},
      {"we need to eject black", "rumour black"},
      {"everyone vote red", "rumour red"},
      {"red has to go", "rumour red"},
      {"red should be voted out", "rumour red"},
      {"it has to be green", "rumour green"},
      {"gotta be lime", "rumour lime"},
      {"definitely pink", "rumour pink"},
      {"I think it's orange", "rumour orange"},
      {"pretty sure its blue", "rumour blue"},
      {"red did it", "rumour red"},
      {"red's the imposter", "rumour red"},
      {"reds sus", "rumour red"},
      {"the killer is yellow", "rumour yellow"},
      {"Suspect: red", "rumour red"},
      {"I find Green's behavior suspicious.", "rumour green"},
      {"All the evidence points to Brown.", "rumour brown"},
      {"I'm leaning towards Pink.", "rumour pink"},
      {"I am suspicious of lime", "rumour lime"},
      {"red 100%", "rumour red"},
      {"red was alone in elec, which is suspicious", "rumour red"},
      {"sus red", "stock red"},
      {"body in Lower Engine sus pale blue", "stock pale blue"},
      {"red is so sus", "rumour red"},
      {"I'm going with Blue.", "rumour blue"},
      {"you are so sus brown", "rumour brown"},
  });
}

TEST(ChatReader, Clearings) {
  expect_readings({
      {"red is hard clear", "vouch red"},
      {"hard clear on blue", "vouch blue"},
      {"green cleared", "vouch green"},
      {"I can clear lime", "vouch lime"},
      {"pink's good", "vouch pink"},
      {"orange is a crewmate", "vouch orange"},
      {"I was with yellow the whole time", "vouch yellow"},
      {"me and brown were together", "vouch brown"},
      {"Gray and I were in Admin all round.", "vouch gray"},
      {"white did the medbay scan", "vouch white"},
      {"I watched black complete a task", "vouch black"},
      {"red is telling the truth", "vouch red"},
      {"Blue's alibi checks out.", "vouch blue"},
      {"green never left my side", "vouch green"},
      {"We can rule out Lime.", "vouch lime"},
      {"red was in admin with me", "vouch red"},
      {"leave pink alone", "vouch pink"},
      {"I was doing tasks with orange", "vouch orange"},
  });
}

TEST(ChatReader, Negation) {
  expect_readings({
      {"red isnt the imp", "vouch red"},
      {"it can't be blue", "vouch blue"},
      {"cant be green he was with me", "vouch green"},
      {"wasnt lime", "vouch lime"},
      {"I don't think it's pink", "vouch pink"},
      {"I don't think orange is the imposter", "vouch orange"},
      {"no way its yellow", "vouch yellow"},
      {"I doubt brown did it", "vouch brown"},
      {"red didn't kill anyone", "vouch red"},
      {"stop voting blue", "vouch blue"},
      {"red was nowhere near the body", "vouch red"},
      {"I don't trust green", "rumour green"},
      {"lime is not innocent", "rumour lime"},
      {"red can't be trusted", "rumour red"},
      {"I don't think pink is innocent", "rumour pink"},
      {"red isn't not sus", "rumour red"},
      {"it's not true that blue is safe", "rumour blue"},
      {"no doubt it's red", "rumour red"},
      {"neither red nor blue is the imposter", "vouch red, vouch blue"},
      {"its not red or blue", "vouch red, vouch blue"},
      {"I never saw red vent", ""},
      {"I can't vouch for red", ""},
      {"red wasn't with me", ""},
      {"I'm not saying red is sus", ""},
      {"not sure red did it", ""},
      {"there is no proof that red vented", ""},
      {"red is not dead", ""},
      {"I suspect nothing of red", ""},
      {"nobody saw red kill", ""},
      {"blue is no crewmate", "rumour blue"},
      {"red is not sus either", "vouch red"},
      {"red isn't safe and neither is blue", "rumour red, rumour blue"},
      {"I don't think red killed blue and vented", "vouch red"},
      {"Lime is not the one who killed Brown.", "vouch lime"},
      {"red can't be cleared", ""},
      {"Just because Brown was near the body doesn't mean he did it.", ""},
      {"red has no solid alibi", "reasoned red"},
      {"no red vented", "witness red"},
      {"red killed nobody", "vouch red"},
  });
}

TEST(ChatReader, Contrast) {
  expect_readings({
      {"vote red not blue", "rumour red, vouch blue"},
      {"it's not me, it's red", "rumour red"},
      {"red didn't vent, blue did", "vouch red, witness blue"},
      {"red is sus but blue isn't", "rumour red, vouch blue"},
      {"I was with red, not blue", "vouch red"},
      {"I saw red, not blue", ""},
      {"red was near the body but he is clear", "vouch red"},
      {"red was with me but then he vented", "witness red"},
      {"I thought red was safe but he vented", "witness red"},
      {"red sus. actually red is clear", "vouch red"},
      {"red is sus. red is clear", ""},
      {"vote blue instead of red", "rumour blue"},
      {"I'm not the imposter, Lime is.", "rumour lime"},
      {"orange didn't do it lime did", "vouch orange, rumour lime"},
      {"blue is sus, red is right", "rumour blue"},
      {"red killed blue, not green", "witness red (death of blue)"},
  });
}

TEST(ChatReader, Lists) {
  expect_readings({
      {"red, green and blue are clear", "vouch red, vouch green, vouch blue"},
      {"red & blue sus", "rumour red, rumour blue"},
      {"vote red and blue", "rumour red, rumour blue"},
      {"I trust red and blue is sus", "vouch red, rumour blue"},
      {"red killed blue and green vented", "witness red (death of blue), witness green"},
      {"I was with red, green and blue are sus", "vouch red, rumour green, rumour blue"},
      {"red, blue is sus", "rumour blue"},
      {"red is sus, blue too", "rumour red, rumour blue"},
      {"red is safe and so is blue", "vouch red, vouch blue"},
      {"Clear: red, blue. Sus: green", "vouch red, vouch blue, rumour green"},
      {"its red or blue", ""},
      {"either red or blue vented", ""},
      {"red and blue were together", ""},
      {"I saw red and blue was with me", "vouch blue"},
  });
}

TEST(ChatReader, ClausesRunTogether) {
  expect_readings({
      {"red sus blue clear", "rumour red, vouch blue"},
      {"red clear blue sus vote blue", "vouch red, rumour blue"},
      {"vote red blue is safe", "rumour red, vouch blue"},
      {"not red blue vented", "vouch red, witness blue"},
      {"its not me its red", "rumour red"},
      {"body in elec red vented vote him", "witness red"},
      {"i was in admin red killed blue", "witness red (death of blue)"},
      {"where was red i saw blue vent", "witness blue"},
      {"why vote red he was with me", "vouch red"},
      {"trust me its green", "rumour green"},
      {"red is safeblue vented", "vouch red, witness blue"},
  });
}

TEST(ChatReader, Questions) {
  expect_readings({
      {"is red the imposter", ""},
      {"did blue vent", ""},
      {"red sus?", ""},
      {"why is everyone voting green", ""},
      {"red killed blue?", ""},
      {"should we vote pink", ""},
      {"anyone see lime vent", ""},
      {"was orange near the body", ""},
      {"isn't yellow clear", ""},
      {"who thinks red is sus", ""},
      {"red where were you", ""},
      {"how do you know blue is safe", ""},
      {"red vented, did anyone else see?", "witness red"},
      {"where was blue? red is sus", "rumour red"},
      {"what about green?", ""},
      {"Red is clear, right?", ""},
      {"do you guys think its lime", ""},
      {"gray killed who", ""},
  });
}

TEST(ChatReader, ConditionsAndGuesses) {
  expect_readings({
      {"if red vented vote red", ""},
      {"if it's not red, it's blue", ""},
      {"vote red if he lies", ""},
      {"red is clear unless he vented", ""},
      {"maybe red", ""},
      {"red might be the imposter", ""},
      {"it could be blue", ""},
      {"I wonder whether green vented", ""},
      {"suppose red is the imposter", ""},
      {"vote red, if im wrong vote me", "rumour red"},
      {"red was imposter last game", ""},
      {"it's too early to vote red", ""},
      {"voting red is a mistake", ""},
      {"before we vote red, let him talk", ""},
  });
}

TEST(ChatReader, ReportedSpeech) {
  expect_readings({
      {"red says blue is sus", ""},
      {"red said that blue vented and green killed", ""},
      {"red saw blue vent", ""},
      {"red accused blue", ""},
      {"red voted blue", ""},
      {"red is voting for blue", ""},
      {"red thinks it's blue", ""},
      {"red vouched for blue", ""},
      {"red cleared blue", ""},
      {"according to red, blue vented", ""},
      {"blue vented, according to red", ""},
      {"I heard red vented", ""},
      {"red claims to be crew", ""},
      {"red called me sus", ""},
      {"people keep saying red is sus", ""},
      {R"(red wrote "blue is sus")", ""},
      {"red says blue vented but he is lying", ""},
      {"red says blue vented but red is lying", "reasoned red"},
      {"I told you it was red", "rumour red"},
      {"red said he was in admin, but I saw him vent", "witness red"},
      {"Brown reported that Gray vented.", ""},
      {"Lime's theory is that Brown vented.", ""},
      {"I was told Gray is sus.", ""},
  });
}

TEST(ChatReader, Pronouns) {
  expect_readings({
      {"red was in elec and he vented", "witness red"},
      {"I followed red and saw her kill blue", "witness red (death of blue)"},
      {"red, you are lying", "reasoned red"},
      {"red i saw you vent", "witness red"},
      {"red and blue came in. they are both sus", "rumour red, rumour blue"},
      {"red was with blue and he vented", ""},
      {"red was with me, I trust him", "vouch red"},
  });
}

TEST(ChatReader, NamesAndSpelling) {
  expect_readings({
      {"grey vented", "witness gray"},
      {"light-blue is sus", "rumour light blue"},
      {"lightblue sus", "rumour light blue"},
      {"PALE BLUE KILLED LIGHT BLUE", "witness pale blue (death of light blue)"},
      {"teal is safe, navy sus", "vouch dark teal, rumour dark navy"},
      {"dark green vented", ""},
      {"red is safe, purple vented", "vouch red"},
      {"caught blue red handed", "rumour blue"},
      {"reddd susss", "rumour red"},
      {"Iime kiIIed blue", "witness lime (death of blue)"},
      {"lT lS PlNK", "rumour pink"},
      {"red sus | blue clear", "rumour red, vouch blue"},
      {"Red isn\u2019t safe\u2014Blue is.", "rumour red, vouch blue"},
  });
}

TEST(ChatReader, Neutral) {
  expect_readings({
      {"red", ""},
      {"I saw red in electrical", ""},
      {"I am red", ""},
      {"I followed red to admin", ""},
      {"good job red", ""},
      {"red is good at this", ""},
      {"red is looking for the imposter", ""},
      {"it is clear red was in admin", ""},
      {"red called the meeting", ""},
      {"I'm innocent", ""},
      {"red has two votes", ""},
      {"busy. skip", ""},
      {"red was in admin. imposter vented", ""},
      {"As Yellow said, we should skip.", ""},
      {"red has to go to medbay", ""},
      {"red is the one i saw in admin", ""},
      {"lime follow me", ""},
      {"pink agrees with me", ""},
      {"the closest to red was blue", ""},
  });
}

TEST(ChatReader, OurOwnLinesKeepTheirKindsForEveryColourAndRoom) {
  REQUIRE_GAME_DATA();
  std::size_t turn = 0;
  for (const SharedMap& map : {test::petrel(), test::skeld()}) {
    for (const auto& room : map->source.rooms) {
      const std::string_view one = kColorNames[turn % kColorCount];
      const std::string_view other = kColorNames[++turn % kColorCount];
      const std::pair<const char*, const char*> cases[] = {
          {"saw {0} kill {1} in {2}. {0} sus", "witness {0} (death of {1})"},
          {"saw {0} vent in {2}. {0} sus", "witness {0}"},
          {"{1} is dead in {2}. {0} was by the body. {0} sus", "reasoned {0} (death)"},
          {"{1} looks clear. {0} faked a task. {0} sus", "vouch {1}, reasoned {0}"},
          {"I was in {2}. {0} sus", "rumour {0}"},
          {"body in {2} sus {0}", "stock {0}"},
      };
      for (const auto& [form, want] : cases) {
        const std::string message = fmt::format(fmt::runtime(form), one, other, room.name);
        EXPECT_EQ(reading_of(message), fmt::format(fmt::runtime(want), one, other)) << message;
      }
    }
  }
}

// The game's font has one picture for I and l, and long lines wrap.
TEST(ChatReader, ReadsTheSameThroughPixels) {
  REQUIRE_GAME_DATA();
  std::vector<std::string> messages = {
      "It is Lime. I'll vote lime, Imposter for sure",
      "LIme KILLed light blue lol",
      "Ill vouch for yellow | lime lied | pale blue is Innocent",
      "I was in Electrical all round with light blue, and then I watched pale blue kill dark brown, so Lime "
      "is "
      "clear. Is yellow lying? I do not think it is dark teal",
  };
  for (const nlohmann::json& row : shared_lines()) messages.push_back(row["text"]);
  for (const SharedMap& map : {test::petrel(), test::skeld()}) {
    test::Stage stage(map, Screen::kVoting);
    for (int seat = 0; seat < 8; ++seat) stage.add(kSlotColors[seat]);
    Perceiver perceiver(map);
    for (const std::string& message : messages) {
      for (const std::string& typed : {message, in_capitals(message)}) {
        stage.state.messages = {{test::kRed, typed}};
        const std::vector<ChatLine>& seen = perceiver.see(stage.frame()).vote.chat;
        ASSERT_EQ(seen.size(), 1) << typed;
        EXPECT_EQ(reading_of(seen[0].text), reading_of(message)) << typed << " is seen as " << seen[0].text;
      }
    }
  }
}

TEST(ChatReader, GivesAtMostOneStatementAColourWhateverIsTyped) {
  const std::string_view pieces[] = {"red",    "blue's", "light", "not", "is",    "it",   "I",    "you",
                                     "they",   "and",    "or",    "but", "if",    "who",  "that", "says",
                                     "killed", "by",     "vote",  "sus", "clear", "body", "too",  "because",
                                     "redsus", ",",      "?",     ".",   ":",     "\"",   "'",    "\xff"};
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    std::string message;
    for (int words = random.below(i % 10 == 0 ? 160 : 12); words > 0; --words)
      message += fmt::format("{} ", pieces[random.below(std::size(pieces))]);
    std::array<int, kColorCount> count{};
    for (const Statement& said : statements_in(message, kColorNames))
      EXPECT_EQ(++count.at(said.subject), 1) << message;
  }
}

}  // namespace
}  // namespace crewpilot::among_them
