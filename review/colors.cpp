#include "review/colors.h"

#include <climits>
#include <cstdlib>

#include "review/wording.h"

namespace crewpilot::review {

Rgb spare_color(std::span<const Rgb> taken) {
  constexpr std::uint8_t kLevels[] = {60, 125, 190, 255};
  constexpr int kLeastBrightness = 440;  // Of red, twice green, and blue.
  Rgb best = tint::kGrey;
  int best_gap = 0;
  for (int i = 0; i < 64; ++i) {
    const Rgb color{kLevels[i / 16], kLevels[i / 4 % 4], kLevels[i % 4]};
    if (color.r + 2 * color.g + color.b < kLeastBrightness) continue;
    int gap = INT_MAX;
    for (const Rgb other : taken) {
      const int red = color.r - other.r, green = color.g - other.g, blue = color.b - other.b;
      gap = std::min(gap, std::abs(red) + std::abs(green) + std::abs(blue));
    }
    if (gap > best_gap) std::tie(best, best_gap) = std::pair{color, gap};
  }
  return best;
}

StageColors::StageColors(const Presentation& game, const std::vector<record::Decision>& decisions)
    : game_(game) {
  constexpr std::size_t kMostStageColors = 64;  // No eye tells more apart, so the rest are grey.
  std::vector<Rgb> taken = {tint::kIdle, tint::kGrey};
  for (const auto& [stage, color] : game.stages) taken.push_back(color);
  for (const record::Decision& decision : decisions) {
    if (taken.size() >= kMostStageColors) return;
    if (of(decision.stage) != tint::kGrey) continue;
    taken.push_back(spare_color(taken));
    unlisted_[decision.stage] = taken.back();
  }
}

Rgb StageColors::of(const std::string& stage) const {
  const auto found = unlisted_.find(stage);
  return found != unlisted_.end() ? found->second : stage_color(game_, stage);
}

}  // namespace crewpilot::review
