#include "bot/persephone/settings_json.h"

#include <array>

#include "base/bad_data.h"
#include "bot/persephone/policy.h"
#include "bot/policy_file.h"

namespace crewpilot::persephone {
namespace {

auto fields_of(BotSettings& s) {
  constexpr int kTicks = 1'000'000;
  return std::to_array<SettingField>({
      {"page_ticks", &s.page_ticks, 0, kTicks},
      {"listen_ticks", &s.listen_ticks, 0, kTicks},
      {"linger_ticks", &s.linger_ticks, 1, kTicks},
      {"shun_ticks", &s.shun_ticks, 0, kTicks},
      {"talk", &s.talk},
      {"plain_asks", &s.plain_asks},
      {"usurp", &s.usurp},
      {"pass_lead", &s.pass_lead},
      {"sabotage", &s.sabotage},
      {"nav.search_budget", &s.nav.search_budget, 1, 10'000'000},
      {"nav.look_ahead", &s.nav.look_ahead, 1, 200},
      {"nav.frozen_ticks", &s.nav.frozen_ticks, 1, 1000},
      {"nav.sidestep_distance", &s.nav.sidestep_distance, 1, 200},
      {"nav.menu_margin", &s.nav.menu_margin, 0, 1000},
      {"nav.menu_retries", &s.nav.menu_retries, 0, 16},
      {"assumed.rounds", &s.assumed_rounds, 1, 1000},
      {"assumed.item_cooldown", &s.item_cooldown, 0, kTicks},
      {"assumed.shout_cooldown", &s.shout_cooldown, 0, kTicks},
  });
}

}  // namespace

Result<PolicySpec> parse_policy(std::string_view json, std::string_view name) {
  PolicySpec spec;
  const auto read = parsing(name, "`crewpilot policy --game persephone` prints every setting",
                            [&] { spec.name = read_policy(json, fields_of(spec.settings)); });
  if (!read) return error_of(read);
  const Result<PolicyMaker> maker = find_policy(spec.name);
  if (!maker) return bad_input("{}: {}", name, maker.error().message);
  return spec;
}

Result<PolicySpec> load_policy(const std::string& source) {
  const auto text = policy_text(source, find_policy(source).map([](const PolicyMaker&) {}));
  if (!text) return error_of(text);
  return parse_policy(text->json, text->origin);
}

std::string policy_json(const PolicySpec& spec, int indent) {
  PolicySpec copy = spec;
  return write_policy(spec.name, fields_of(copy.settings), indent);
}

std::string policy_label(const PolicySpec& spec) {
  PolicySpec copy = spec;
  PolicySpec plain;
  return label_policy(spec.name, fields_of(copy.settings), fields_of(plain.settings));
}

}  // namespace crewpilot::persephone
