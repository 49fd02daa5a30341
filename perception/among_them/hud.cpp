#include "perception/among_them/hud.h"

#include "game/bitscreen/pixel_ops.h"

namespace crewpilot::among_them {
namespace {

class CounterReader {
 public:
  CounterReader(const Picture& picture, const Font& font, const CounterRows& may_be_white,
                std::optional<int> before)
      : font_(font), before_(before) {
    for (int y = 0; y < Font::kHeight; ++y) {
      const RowBits white = matching(picture.row(y), kInk) & kCounterColumns;
      for_each_bit(white, [&](int x) { white_[x] |= 1 << y; });
      for_each_bit(white & ~may_be_white[y], [&](int x) {
        ink_[x] |= 1 << y;
        first_ink_ = std::min(first_ink_, x);
      });
    }
    extend(kScreenSize, 0, 1);
  }

  [[nodiscard]] std::optional<int> result() const {
    return readings_ == 1 || best_ == before_ ? best_ : std::nullopt;
  }

 private:
  // The digits from `end` rightward are worth `value`; tries each digit to their left.
  void extend(int end, int value, int place) {
    for (int digit = 0; digit <= 9; ++digit) {
      const Font::Glyph& glyph = font_.glyph(static_cast<char>('0' + digit));
      const int start = end - static_cast<int>(glyph.size());
      if (start <= kCounterBox.x || !fits(glyph, start) || ink_[start - 1] != 0) continue;
      if (first_ink_ >= start && (digit != 0 || place == 1) && (readings_++ == 0 || best_ != before_))
        best_ = value + digit * place;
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
  std::array<std::uint8_t, kScreenSize> white_{}, ink_{};
  int first_ink_ = kScreenSize;
  int readings_ = 0;
  std::optional<int> before_, best_;
};

}  // namespace

HudReader::HudReader(const Art& art)
    : icons_{{{StatusIcon::kGhost, {art.ghost_icon, false}},
              {StatusIcon::kKillReady, {art.kill_icon, false}},
              {StatusIcon::kKillCooling, {art.kill_icon.shadowed(), false}}}} {
  hud_.dots.reserve(kScreenSize);
}

const Hud& HudReader::read(const Picture& picture) {
  hud_.icon = StatusIcon::kNone;
  hud_.covers = {};
  for (const auto& [icon, stencil] : icons_) {
    if (!stencil.read(picture, play::kStatusIcon)) continue;
    hud_.icon = icon;
    for (int y = 0; y < kSpriteSize; ++y)
      hud_.covers.rows[play::kStatusIcon.y + y] = stencil.row(y, play::kStatusIcon.x);
    break;
  }
  for (int y = 0; y < Font::kHeight; ++y)
    hud_.covers.rows[y] = matching(picture.row(y), kInk) & kCounterColumns;

  constexpr int kLast = kScreenSize - 1;
  hud_.dots.clear();
  for (const int y : {0, kLast}) {
    for_each_bit(matching(picture.row(y), play::kRadarColor), [&](int x) { hud_.dots.push_back({x, y}); });
  }
  for (int y = 1; y < kLast; ++y) {
    if (picture.at({0, y}) == play::kRadarColor) hud_.dots.push_back({0, y});
    if (picture.at({kLast, y}) == play::kRadarColor) hud_.dots.push_back({kLast, y});
  }
  for (const ScreenPos dot : hud_.dots) hud_.covers.set(dot);
  return hud_;
}

std::optional<int> read_counter(const Picture& picture, const Font& font, const CounterRows& may_be_white,
                                std::optional<int> before) {
  return CounterReader(picture, font, may_be_white, before).result();
}

}  // namespace crewpilot::among_them
