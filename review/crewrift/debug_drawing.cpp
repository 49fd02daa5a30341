#include "review/crewrift/debug_drawing.h"

#include "game/crewrift/vocabulary.h"
#include "game/sprite_v1/records.h"
#include "maps/builtin/builtin.h"
#include "review/crewrift/presentation.h"
#include "review/draw/map_view.h"
#include "review/wording.h"

namespace crewpilot::crewrift {
namespace {

// Each is a sprite's id, its z, and its object's id. The route's dots count up from theirs.
enum Mark { kAimMark = 1, kGoalMark, kStageMark, kRouteMark };

constexpr int kDotSpacing = 6;  // Pixels.
constexpr int kMostDots = 32;
constexpr std::size_t kLongestStage = 12, kLongestLabel = 100;
constexpr ScreenPos kStageCorner{1, 1};

// `color_at` gives nothing for a clear pixel.
template <class ColorAt>
sprite_v1::Sprite painted(Offset size, std::string label, ColorAt&& color_at) {
  ByteWriter rgba;
  ScreenRect{0, 0, size.x, size.y}.for_each([&](ScreenPos p) {
    const std::optional<Rgb> color = color_at(p);
    rgba.u32(color ? color->r | color->g << 8 | color->b << 16 | 0xffU << 24 : 0);
  });
  return sprite_v1::Sprite::of(size.x, size.y, rgba.bytes(), std::move(label));
}

// An outline, if it is over two pixels wide.
sprite_v1::Sprite square(int side, Rgb color, std::string label) {
  return painted({side, side}, std::move(label), [&](ScreenPos p) {
    return ScreenRect{1, 1, side - 2, side - 2}.contains(p) ? std::nullopt : std::optional(color);
  });
}

// The reason is only in the label, as its pixels would make a replay several times larger.
sprite_v1::Sprite stage_sign(const record::Mind& mind) {
  static const Font kFont = builtin_art().font;
  Font::Glyph columns = {0};
  for (const char letter : mind.stage.substr(0, kLongestStage)) {
    std::ranges::copy(kFont.glyph(letter), std::back_inserter(columns));
    columns.push_back(0);
  }
  std::string label = fmt::format("{}: {}", mind.stage, mind.reason).substr(0, kLongestLabel);
  std::erase_if(label, [](char c) { return c < ' ' || c > '~'; });
  const Rgb ink = review::stage_color(presentation(), mind.stage);
  return painted({static_cast<int>(columns.size()), Font::kHeight + 1}, std::move(label),
                 [&](ScreenPos p) { return (columns[p.x] << 1 >> p.y & 1) != 0 ? ink : Rgb{}; });
}

// They are spaced back from each corner, so they stay put while the bot walks toward it.
std::vector<WorldPos> dots_on(const std::vector<WorldPos>& route, WorldPos here, Rect view) {
  std::vector<WorldPos> dots;
  const std::size_t walked = review::segment_at(route, here);
  for (std::size_t i = walked + 1; i < route.size(); ++i) {
    const Offset back = route[i - 1] - route[i];
    const int length = chebyshev(back);
    const int ahead = std::min(length, i == walked + 1 ? chebyshev(here - route[i]) : length);
    for (int k = (ahead - 1) / kDotSpacing * kDotSpacing; k >= 0 && length > 0; k -= kDotSpacing) {
      const WorldPos dot = route[i] + Offset{back.x * k / length, back.y * k / length};
      if (view.contains(dot) && std::ssize(dots) < kMostDots) dots.push_back(dot);
    }
  }
  return dots;
}

}  // namespace

std::string debug_drawing(const record::Mind& mind) {
  sprite_v1::RecordWriter out;
  if (!mind.stage.empty() && mind.stage != "wait") {
    out.define(kStageMark, stage_sign(mind));
    out.place({.id = kStageMark, .at = kStageCorner, .z = kStageMark, .sprite = kStageMark});
  }
  if (!mind.position) return out.bytes();

  const Rect view = kViewport.view_from(*mind.position);
  const auto mark = [&](Mark kind, const sprite_v1::Sprite& sprite, std::vector<WorldPos> places) {
    std::erase_if(places, [&](WorldPos p) { return !view.contains(p); });
    if (!places.empty()) out.define(kind, sprite);
    for (int id = kind; const WorldPos p : places) {
      const ScreenPos corner = to_screen(p, view.origin()) - Offset{sprite.width / 2, sprite.height / 2};
      out.place({.id = id++, .at = corner, .z = kind, .sprite = kind});
    }
  };
  if (mind.aim) mark(kAimMark, square(5, tint::kAmber, "aim"), {*mind.aim});
  if (!mind.route.empty()) mark(kGoalMark, square(9, tint::kBlue, "goal"), {mind.route.back()});
  mark(kRouteMark, square(2, tint::kBlue, "route"), dots_on(mind.route, *mind.position, view));
  return out.bytes();
}

}  // namespace crewpilot::crewrift
