#include <gmock/gmock.h>
#include <set>

#include "bot/among_them/pixel_bot.h"
#include "bot/among_them/settings_fields.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {

TEST(Settings, EachHasItsOwnKeyAndPlaceAndSurvivesJson) {
  std::set<const void*> places;
  BotSettings any;
  for (std::size_t i = 0; i < fields_of(any).size(); ++i) {
    PolicySpec spec{"idle"};
    const SettingField field = fields_of(spec.settings)[i];
    SCOPED_TRACE(field.key);
    EXPECT_TRUE(places.insert(std::visit([](const void* p) { return p; }, fields_of(any)[i].value)).second);
    if (int* const* number = std::get_if<int*>(&field.value)) {
      **number += **number < field.most ? 1 : -1;
    } else {
      *std::get<bool*>(field.value) ^= true;
    }
    const std::string json = policy_json(spec);
    EXPECT_NE(json, policy_json({"idle"}));
    EXPECT_EQ(policy_json(load_policy(json).value()), json);
    EXPECT_EQ(policy_json(load_policy(policy_label(spec)).value()), json);
  }
}

TEST(Settings, ALabelIsOnlyWhatDiffers) {
  EXPECT_EQ(policy_label(load_policy(policy_json({})).value()), "default");
  EXPECT_EQ(policy_label(load_policy(R"({"policy": "default", "nav.off_route": 3})").value()),
            R"({"nav":{"off_route":3}})");
}

TEST(Settings, AFaultIsNamedWithItsFix) {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"listenTicks": 1})", R"(did you mean "listen_ticks")"},
      {R"({"look_ahead": 1})", R"(did you mean "nav.look_ahead")"},
      {R"({"assumed": {"kill_range": 1}})", R"(did you mean "assumed.killRange")"},
      {R"({"nva": {}})", R"(did you mean "nav")"},
      {R"({"polcy": "idle"})", R"(did you mean "policy")"},
      {R"({"nav": {"look_ahead": 0}})", "nav.look_ahead must be a whole number from 1 to 200"},
      {R"({"nav": 1})", "nav must be an object"},
      {R"({"assumed": {"showTaskArrows": 1}})", "true or false"},
      {R"({"version": 2})", "version must be 1"},
      {R"({"policy": "clever"})", "no policy named \"clever\""},
      {"clever", "no policy named \"clever\""},
      {"clever.json", "clever.json: No such file"},
      {"{", "not valid JSON"},
  };
  for (const auto& [source, cause] : cases) {
    const Result<PolicySpec> spec = load_policy(source);
    ASSERT_FALSE(spec) << source;
    EXPECT_THAT(spec.error().message, testing::HasSubstr(cause));
  }
}

TEST(Settings, AVersionOneFileReachesTheBot) {
  const PolicySpec spec = load_policy(test::source_dir() / "tests/samples/v1-policy.json").value();
  const std::unique_ptr<Bot> bot = make_bot_factory({test::petrel()}, spec).value()(1);
  const BotSettings& settings = dynamic_cast<const PixelBot&>(*bot).settings();
  EXPECT_EQ(settings.listen_ticks, 24);
  EXPECT_EQ(settings.nav.look_ahead, 12);
  EXPECT_EQ(settings.assumed.kill_cooldown_ticks, 300);
}

}  // namespace
}  // namespace crewpilot::among_them
