#include "record/frame_delta.h"

#include <cstring>
#include <tuple>

namespace crewpilot::record {
namespace {

constexpr int kMostShift = 4;  // Pixels a tick. A faster camera only costs space.

// Pixel p of `out` is pixel p + shift of `before`, or 0 where that is off the screen.
void scroll(const Picture& before, Offset shift, Picture& out) {
  out.pixels.fill(0);
  const ScreenRect kept = kScreen.intersection({-shift.x, -shift.y, kScreenSize, kScreenSize});
  for (int y = kept.y; y < kept.bottom() && kept.w > 0; ++y) {
    std::memcpy(out.row(y) + kept.x, before.row(y + shift.y) + kept.x + shift.x, kept.w);
  }
}

// How the camera moved, judged by a few rows.
Offset find_shift(const Picture& before, const Picture& now) {
  constexpr int kMargin = 8;
  constexpr int kRowStep = 15;
  const auto misses = [&](Offset shift) {
    int total = 0;
    for (int y = kMargin; y < kScreenSize - kMargin; y += kRowStep) {
      const Color* a = now.row(y) + kMargin;
      const Color* b = before.row(y + shift.y) + kMargin + shift.x;
      std::uint8_t count = 0;  // A narrow sum lets the compiler compare sixteen pixels at once.
      for (int x = 0; x < kScreenSize - 2 * kMargin; ++x)
        count = static_cast<std::uint8_t>(count + (a[x] != b[x] ? 1 : 0));
      total += count;
    }
    return total;
  };
  Offset best;
  int fewest = misses(best);
  for (int y = -kMostShift; y <= kMostShift && fewest > 0; ++y) {
    for (int x = -kMostShift; x <= kMostShift; ++x) {
      const int count = misses({x, y});
      if (count < fewest) std::tie(fewest, best) = std::pair{count, Offset{x, y}};
    }
  }
  return best;
}

// `frame`, exclusive-or the picture before as scrolled. Doing it twice gives the frame back.
Frame differ(const Frame& frame, const Picture& before, Offset shift) {
  Picture guess;
  scroll(before, shift, guess);
  Frame out;
  pack(guess, out);
  for (std::size_t i = 0; i < kFrameBytes; ++i) out[i] ^= frame[i];
  return out;
}

}  // namespace

void FrameDelta::encode(const Frame& frame, std::string& out) {
  Picture now;
  unpack(frame, now);
  const Offset shift = find_shift(before_, now);
  const Frame change = differ(frame, before_, shift);
  out += {static_cast<char>(shift.x), static_cast<char>(shift.y)};
  out.append(reinterpret_cast<const char*>(change.data()), kFrameBytes);
  before_ = now;
}

StoredMessage FrameDelta::decode(const char* record) {
  Frame frame;
  std::memcpy(frame.data(), record + 2, kFrameBytes);
  frame = differ(frame, before_, {static_cast<std::int8_t>(record[0]), static_cast<std::int8_t>(record[1])});
  unpack(frame, before_);
  return {frame.begin(), frame.end()};
}

}  // namespace crewpilot::record
