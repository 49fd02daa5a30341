#include <gmock/gmock.h>
#include <set>

#include "bot/among_them/policy_bot.h"
#include "bot/among_them/settings_fields.h"
#include "tests/support/bots.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {

LoadedPolicy loaded(const std::string& source) { return load_policy(definition(), source).value(); }

TEST(Settings, EachHasItsOwnKeyAndPlaceAndSurvivesJson) {
  std::set<const void*> places;
  BotSettings defaults;
  const auto fields = fields_of(defaults);
  const auto text_of = [](const SettingField& field) {
    return std::visit([](const auto* value) { return fmt::to_string(*value); }, field.value);
  };
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const SettingField& field = fields[i];
    SCOPED_TRACE(field.key);
    EXPECT_TRUE(places.insert(std::visit([](const void* p) { return p; }, field.value)).second);
    std::string changed;
    if (int* const* number = std::get_if<int*>(&field.value)) {
      changed = fmt::to_string(**number + (**number < field.most || !field.words.empty() ? 1 : -1));
    } else {
      changed = std::holds_alternative<bool*>(field.value) ? fmt::to_string(!*std::get<bool*>(field.value))
                                                           : "-12.345";
    }
    const std::string written =
        field.words.empty() ? changed : fmt::format(R"("{}")", field.words[std::stoi(changed)]);
    const LoadedPolicy policy = loaded(fmt::format(R"({{"policy": "idle", "{}": {}}})", field.key, written));
    EXPECT_NE(policy.json, loaded("idle").json);
    EXPECT_EQ(loaded(policy.json).json, policy.json);
    EXPECT_EQ(loaded(policy.label).json, policy.json);
    BotSettings read = configure_policy<BotSettings>(policy.json, policies()).settings;
    EXPECT_EQ(text_of(fields_of(read)[i]), changed);
  }
}

TEST(Settings, ALabelIsOnlyWhatDiffers) {
  EXPECT_EQ(loaded(loaded("default").json).label, "default");
  EXPECT_EQ(loaded(R"({"policy": "default", "nav.off_route": 3})").label, R"({"nav":{"off_route":3}})");
}

TEST(Settings, AFaultIsNamedWithItsFix) {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"listenTicks": 1})", R"(did you mean "listen_ticks")"},
      {R"({"look_ahead": 1})", R"(did you mean "nav.look_ahead")"},
      {R"({"assumed": {"kill_range": 1}})", R"(did you mean "assumed.killRange")"},
      {R"({"nva": {}})", R"(did you mean "nav")"},
      {R"({"polcy": "idle"})", R"(did you mean "policy")"},
      {R"({"nav": {"look_ahead": 0}})", "nav.look_ahead must be a whole number from 1 to 200"},
      {R"({"weights": {"saw_kill": "7"}})", "weights.saw_kill must be a number from -20 to 20"},
      {R"({"weights": {"saw_kil": 7}})", R"(did you mean "weights.saw_kill")"},
      {R"({"sparring_kind": "wizard"})", "sparring_kind must be one of any, notsus"},
      {R"({"nav": 1})", "nav must be an object"},
      {R"({"assumed": {"showTaskArrows": 1}})", "true or false"},
      {R"({"version": 2})", "version must be 1"},
      {R"({"policy": "clever"})", "no policy named \"clever\""},
      {"clever", "no policy named \"clever\""},
      {"clever.json", "clever.json: No such file"},
      {"{", "not valid JSON"},
  };
  for (const auto& [source, cause] : cases) {
    const Result<LoadedPolicy> spec = load_policy(definition(), source);
    ASSERT_FALSE(spec) << source;
    EXPECT_THAT(spec.error().message, testing::HasSubstr(cause));
  }
}

TEST(Settings, AVersionOneFileReachesTheBot) {
  const std::unique_ptr<Bot> bot = test::among_them_bots(test::petrel(), test::sample("v1-policy.json"))(1);
  const BotSettings& settings = dynamic_cast<const PolicyBot&>(*bot).settings();
  EXPECT_EQ(settings.listen_ticks, 24);
  EXPECT_EQ(settings.nav.look_ahead, 12);
  EXPECT_EQ(settings.assumed.kill_cooldown_ticks, 300);
}

}  // namespace
}  // namespace crewpilot::among_them
