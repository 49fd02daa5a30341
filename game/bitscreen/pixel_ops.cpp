#include "game/bitscreen/pixel_ops.h"

// Highway compiles what follows once for each instruction set, by including this file again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "game/bitscreen/pixel_ops.cpp"
#include <hwy/foreach_target.h>
// It must come after that.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crewpilot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, 64>;
using Vector = hn::Vec<Bytes>;

static_assert(std::endian::native == std::endian::little, "A row's bits are gathered as bytes");

HWY_INLINE Vector load(const std::uint8_t* from) { return hn::LoadU(Bytes(), from); }
HWY_INLINE Vector low_nibbles(Vector v) { return hn::And(v, hn::Set(Bytes(), 15)); }
HWY_INLINE Vector high_nibbles(Vector v) { return hn::ShiftRight<4>(v); }

// The bits of test(x), a mask of the pixels from column x on, for a whole row.
template <class Test>
HWY_INLINE RowBits gather(Test&& test) {
  std::array<std::uint64_t, 2> words{};
  for (std::size_t x = 0; x < kScreenSize; x += hn::Lanes(Bytes())) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(Bytes(), test(x), reinterpret_cast<std::uint8_t*>(&bits));
    words[x / 64] |= bits << x % 64;
  }
  return RowBits{words[1]} << 64 | words[0];
}

HWY_INLINE RowBits like_either(const Color* row, const std::uint8_t* looks) {
  return gather([&](std::size_t x) HWY_ATTR {
    const Vector shown = load(row + x);
    const Vector both = load(looks + x);
    return hn::Or(hn::Eq(shown, low_nibbles(both)), hn::Eq(shown, high_nibbles(both)));
  });
}

}  // namespace

RowBits rows_differ(const Color* a, const Color* b) {
  return ~gather([&](std::size_t x) HWY_ATTR { return hn::Eq(load(a + x), load(b + x)); });
}

RowBits row_matches(const Color* row, Color color) {
  return gather([&](std::size_t x) HWY_ATTR { return hn::Eq(load(row + x), hn::Set(Bytes(), color)); });
}

RowBits row_unlike(const Color* row, const std::uint8_t* looks) { return ~like_either(row, looks); }

void screen_unlike(const Picture& picture, Looks looks, bool shadows, ScreenMask& unlike) {
  for (int y = 0; y < kScreenSize; ++y) {
    const auto like_lit = [row = picture.row(y), both = looks.row(y)](std::size_t x)
                              HWY_ATTR { return hn::Eq(load(row + x), low_nibbles(load(both + x))); };
    unlike.rows[y] = ~(shadows ? like_either(picture.row(y), looks.row(y)) : gather(like_lit));
  }
}

void compose_screen(Looks looks, const ScreenMask& lit, Picture& picture) {
  for (int y = 0; y < kScreenSize; ++y) {
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(lit.rows[y]);
    for (std::size_t x = 0; x < kScreenSize; x += hn::Lanes(Bytes())) {
      const std::uint64_t bits = words[x / 64] >> x % 64;
      const auto is_lit = hn::LoadMaskBits(Bytes(), reinterpret_cast<const std::uint8_t*>(&bits));
      const Vector both = load(looks.row(y) + x);
      hn::StoreU(hn::IfThenElse(is_lit, low_nibbles(both), high_nibbles(both)), Bytes(), picture.row(y) + x);
    }
  }
}

// A pair of pixels is one 16-bit lane of a picture.
using Pairs = hn::CappedTag<std::uint16_t, 32>;

void unpack_frame(const Frame& frame, Picture& picture) {
  for (std::size_t i = 0; i < kFrameBytes; i += hn::Lanes(Pairs())) {
    const auto pairs = hn::PromoteTo(Pairs(), hn::LoadU(hn::Rebind<std::uint8_t, Pairs>(), &frame[i]));
    const auto spread = hn::And(hn::Or(pairs, hn::ShiftLeft<4>(pairs)), hn::Set(Pairs(), 0x0f0f));
    hn::StoreU(spread, Pairs(), reinterpret_cast<std::uint16_t*>(&picture.pixels[2 * i]));
  }
}

void pack_frame(const Picture& picture, Frame& frame) {
  const hn::Rebind<std::uint8_t, Pairs> narrow;
  for (std::size_t i = 0; i < kFrameBytes; i += hn::Lanes(Pairs())) {
    const auto pairs = hn::LoadU(Pairs(), reinterpret_cast<const std::uint16_t*>(&picture.pixels[2 * i]));
    hn::StoreU(hn::TruncateTo(narrow, hn::Or(pairs, hn::ShiftRight<4>(pairs))), narrow, &frame[i]);
  }
}

}  // namespace crewpilot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crewpilot {

HWY_EXPORT(rows_differ);
HWY_EXPORT(row_matches);
HWY_EXPORT(row_unlike);
HWY_EXPORT(screen_unlike);
HWY_EXPORT(compose_screen);
HWY_EXPORT(unpack_frame);
HWY_EXPORT(pack_frame);

RowBits differing(const Color* a, const Color* b) { return HWY_DYNAMIC_DISPATCH(rows_differ)(a, b); }
RowBits matching(const Color* row, Color color) { return HWY_DYNAMIC_DISPATCH(row_matches)(row, color); }
RowBits unlike_either(const Picture& picture, Looks looks, int y) {
  return HWY_DYNAMIC_DISPATCH(row_unlike)(picture.row(y), looks.row(y));
}
void find_unlike(const Picture& picture, Looks looks, bool shadows, ScreenMask& unlike) {
  HWY_DYNAMIC_DISPATCH(screen_unlike)(picture, looks, shadows, unlike);
}
void compose(Looks looks, const ScreenMask& lit, Picture& picture) {
  HWY_DYNAMIC_DISPATCH(compose_screen)(looks, lit, picture);
}
void unpack(const Frame& frame, Picture& picture) { HWY_DYNAMIC_DISPATCH(unpack_frame)(frame, picture); }
void pack(const Picture& picture, Frame& frame) { HWY_DYNAMIC_DISPATCH(pack_frame)(picture, frame); }

}  // namespace crewpilot
#endif
