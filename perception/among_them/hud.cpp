#include "perception/among_them/hud.h"

#include "perception/sprites.h"

namespace crewpilot::among_them {
namespace {

class CounterReader {
 public:
  CounterReader(const Picture& picture, const Font& font, const ScreenMask& may_be_white) : font_(font) {
    kCounterBox.for_each([&](ScreenPos p) {
      if (picture.at(p) != kInk) return;
      white_[p.x] |= 1 << p.y;
      if (!may_be_white.at(p)) ink_[p.x] |= 1 << p.y;
    });
    extend(kScreenSize, 0, 1);
  }

  std::vector<int> readings;

 private:
  // The digits from `end` rightward are worth `value`; tries each digit to their left.
  void extend(int end, int value, int place) {
    for (int digit = 0; digit <= 9; ++digit) {
      const Font::Glyph& glyph = font_.glyph(static_cast<char>('0' + digit));
      const int start = end - static_cast<int>(glyph.size());
      if (start <= kCounterBox.x || !fits(glyph, start) || ink_[start - 1] != 0) continue;
      const bool is_whole = std::all_of(&ink_[kCounterBox.x], &ink_[start], [](int ink) { return ink == 0; });
      if (is_whole && (digit != 0 || place == 1)) readings.push_back(value + digit * place);
      if (place < 1000) extend(start - 1, value + digit * place, place * 10);
    }
  }

  [[nodiscard]] bool fits(const Font::Glyph& glyph, int x) const {
    for (const int column : glyph) {
      if ((column & ~white_[x]) != 0 || (ink_[x] & ~column) != 0) return false;
      ++x;
    }
    return true;
  }

  const Font& font_;
  // By column: the white pixels, and those of them that only the counter can explain.
  std::array<int, kScreenSize> white_{}, ink_{};
};

}  // namespace

Hud read_hud(const Picture& picture, const Art& art) {
  Hud hud;
  const auto is = [&](StatusIcon icon, const Sprite& sprite) {
    if (!shows_sprite(picture, sprite, play::kStatusIcon)) return false;
    hud.icon = icon;
    play::sprite_box(play::kStatusIcon).for_each([&](ScreenPos p) {
      if (sprite.at(p - play::kStatusIcon) != kClear) hud.covers.set(p);
    });
    return true;
  };
  if (!is(StatusIcon::kGhost, art.ghost_icon) && !is(StatusIcon::kKillReady, art.kill_icon)) {
    is(StatusIcon::kKillCooling, art.kill_icon.shadowed());
  }
  kCounterBox.for_each([&](ScreenPos p) {
    if (picture.at(p) == kInk) hud.covers.set(p);
  });
  for_each_edge_pixel([&](ScreenPos p) {
    if (picture.at(p) == play::kRadarColor) hud.covers.set(p);
  });
  return hud;
}

std::optional<int> read_counter(const Picture& picture, const Font& font, const ScreenMask& may_be_white,
                                std::optional<int> before) {
  const std::vector<int> readings = CounterReader(picture, font, may_be_white).readings;
  if (readings.size() == 1) return readings[0];
  return before && std::ranges::count(readings, *before) != 0 ? before : std::nullopt;
}

}  // namespace crewpilot::among_them
