#include "review/draw/belief_panels.h"

#include "review/draw/panels.h"
#include "review/draw/rows.h"
#include "review/draw/theme.h"
#include "review/evidence.h"
#include "review/wording.h"

namespace crewpilot::review {

using namespace theme;

void draw_role_beliefs(Canvas& canvas, Area area, const MapScene& scene) {
  const Area inside = card(canvas, area, "WHO IS WHO");
  std::vector<record::RoleBelief> beliefs = scene.tick.mind.cast;
  if (beliefs.empty()) note(canvas, inside, "It knows nobody");
  std::ranges::stable_sort(beliefs, std::greater<>(), [&](const record::RoleBelief& belief) {
    return role_style(scene.game, belief.role).emphasis;
  });
  const int rows = fit_rows(canvas, inside, std::ssize(beliefs));
  for (int i = 0; i < rows; ++i) {
    const int middle = inside.y + i * kRow + kRow / 2;
    const record::RoleBelief& one = beliefs[i];
    dot(canvas, subpixel(inside.x + 5, middle), 4, player_style(scene.game, one.who).color);
    canvas.text_right({inside.right(), middle}, one.basis, {kFaint, 11});
    canvas.text({inside.x + 15, middle},
                fmt::format("{}: {}", short_name(scene.game, one.who), spaced(one.role)), {kText, 12},
                inside.w - 19 - canvas.width_of(one.basis, {kFaint, 11}));
  }
}

std::vector<Area> draw_suspicions(Canvas& canvas, Area area, const MapScene& scene,
                                  const std::vector<record::Score>& suspects, std::string_view marked) {
  const record::Tick& tick = scene.tick;
  const std::vector<record::Actor>& others = tick.truth.empty() ? scene.others : tick.truth;
  const Area inside = card(canvas, area, "SUSPICIONS");
  if (suspects.empty()) note(canvas, inside, "Nobody");
  const int count = draw_bars(canvas, inside, scene.game, suspects, kAlarm, [&](const record::Score& score) {
    std::string label = score.name;
    if (std::ranges::count(tick.mind.dead, score.name) != 0) label += " †";
    const auto is_them = [&](const record::Actor& actor) {
      return actor.who == score.name && !actor.role.empty();
    };
    if (const auto found = std::ranges::find_if(others, is_them); found != others.end())
      label += fmt::format("  ({})", found->role);
    return label;
  });
  std::vector<Area> rows;
  for (int i = 0; i < count; ++i) {
    rows.push_back(row_in(inside, i));
    if (suspects[i].name == marked) canvas.outline(rows.back(), {kDim, 0.8});
  }
  return rows;
}

std::vector<std::pair<Area, int>> draw_evidence(Canvas& canvas, Area area, const std::string& who,
                                                std::span<const record::Evidence> items, int skipped) {
  constexpr int kWeightWidth = 42;
  std::string name = who;
  for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  const Area inside = card(canvas, area, "EVIDENCE ON " + name);
  if (items.empty()) note(canvas, inside, "None");
  double most = 1;
  for (const record::Evidence& item : items) most = std::max(most, std::abs(item.weight));
  std::vector<std::pair<Area, int>> rows;
  const int count = fit_rows(canvas, inside, std::ssize(items) - skipped);
  for (int i = 0; i < count; ++i) {
    const record::Evidence& item = items[skipped + i];
    const Area row = row_in(inside, i);
    const int middle = row.center().y;
    const Rgb color = item.weight < 0 ? kGood : kAlarm;
    const double part = std::isfinite(item.weight) ? std::abs(item.weight) / most : 0;
    canvas.fill({row.x, row.y, static_cast<int>(row.w * part), row.h}, {color, 0.14}, 3);
    const int left = row.x + 12 + canvas.text({row.x + 5, middle}, clock_text(item.frame), {kDim, 11});
    canvas.text({left, middle}, item.text, {kText, 12}, row.right() - kWeightWidth - left);
    canvas.text_right({row.right() - 5, middle}, weight_text(item.weight), {color, 12});
    rows.emplace_back(row, item.frame);
  }
  return rows;
}

}  // namespace crewpilot::review
