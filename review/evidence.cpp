#include "review/evidence.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

namespace crewpilot::review {

std::vector<record::Score> suspects_in(const record::Mind& mind) {
  std::vector<record::Score> suspects = mind.suspicions;
  std::ranges::stable_sort(suspects, std::greater<>(), &record::Score::value);
  for (const record::Evidence& item : mind.evidence) {
    if (std::ranges::count(suspects, item.who, &record::Score::name) == 0) suspects.push_back({item.who});
  }
  return suspects;
}

std::vector<record::Evidence> evidence_on(const record::Mind& mind, std::string_view who) {
  std::vector<record::Evidence> items = mind.evidence;
  std::erase_if(items, [&](const record::Evidence& item) { return item.who != who; });
  std::ranges::stable_sort(items, std::greater<>(),
                           [](const record::Evidence& item) { return std::abs(item.weight); });
  return items;
}

std::string weight_text(double weight) {
  return fmt::format("{}{:.1f}", weight < 0 ? "−" : "+", std::abs(weight));
}

}  // namespace crewpilot::review
