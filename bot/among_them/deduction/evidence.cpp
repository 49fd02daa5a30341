#include "bot/among_them/deduction/evidence.h"

#include <fmt/format.h>
#include <vector>

#include "base/json_field.h"

extern "C" const char crewpilot_fitted_weights[];  // NOLINT(readability-identifier-naming)

namespace crewpilot::among_them {

std::string_view name_of(EvidenceKind kind) {
  constexpr std::array<std::string_view, kEvidenceKinds> kNames = {
      "saw_kill", "saw_vent",       "near_body", "did_task", "fake_task", "faked_again", "impossible_claim",
      "reported", "pressed_button", "slow_vote", "skipped",  "tailed",    "spared",      "opportunity",
      "witness",  "second_witness", "reason",    "rumour",   "stock",     "vote",        "echo",
      "vouch"};
  return kNames[static_cast<int>(kind)];
}

std::span<const std::string> Weights::keys() {
  static const std::vector<std::string> kKeys = [] {
    std::vector<std::string> names;
    for (int kind = 0; kind < kEvidenceKinds; ++kind) {
      const std::string key = fmt::format("weights.{}", name_of(static_cast<EvidenceKind>(kind)));
      if (kind < kOwnEvidenceKinds) {
        names.push_back(key);
        continue;
      }
      for (const char* who : {"_crew_on_crew", "_crew_on_imposter", "_imposter_on_crew",
                              "_imposter_on_imposter", "_careless_crew", "_careless_imposter"})
        names.push_back(key + who);
    }
    names.insert(names.end(), {"weights.careless_crew", "weights.careless_imposter", "weights.careless_table",
                               "weights.times_fakes"});
    return names;
  }();
  return kKeys;
}

const Weights& Weights::fitted() {
  static const Weights kFitted = [] {
    const JsonField file = JsonField::parse(crewpilot_fitted_weights)["weights"];
    Weights read;
    for (int i = 0; i < kCount; ++i)
      read.values[i] = file[keys()[i].substr(keys()[i].find('.') + 1)].number(-kLargest, kLargest);
    return read;
  }();
  return kFitted;
}

}  // namespace crewpilot::among_them
