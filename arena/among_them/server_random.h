// The random numbers behind a real server's deal.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace crewpilot::among_them {

// xoroshiro128+ (Blackman and Vigna, 2016), seeded as the real server seeds it.
class ServerRandom {
 public:
  explicit ServerRandom(std::uint64_t seed) {
    if (seed == 0) seed = INT32_MAX;
    state_ = {static_cast<std::uint64_t>(static_cast<std::int64_t>(seed) >> 16), seed & 0xffff};
    jump();
    next();
  }

  // From 0 to `most`. It uses no output if that is 0.
  int up_to(int most) {
    return most == 0 ? 0 : static_cast<int>(next() % (static_cast<std::uint64_t>(most) + 1));
  }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (int last = static_cast<int>(items.size()) - 1; last > 0; --last)
      std::swap(items[last], items[up_to(last)]);
  }

 private:
  std::uint64_t next() {
    const std::uint64_t sum = state_[0] + state_[1];
    const std::uint64_t mixed = state_[0] ^ state_[1];
    state_ = {std::rotl(state_[0], 55) ^ mixed ^ mixed << 14, std::rotl(mixed, 36)};
    return sum;
  }

  // Skips 2^64 outputs.
  void jump() {
    std::array<std::uint64_t, 2> after{};
    for (const std::uint64_t word : {0xbeac0467eba5facbU, 0xd86b048b86aa9922U}) {
      for (int bit = 0; bit < 64; ++bit) {
        if ((word >> bit & 1) != 0) after = {after[0] ^ state_[0], after[1] ^ state_[1]};
        next();
      }
    }
    state_ = after;
  }

  std::array<std::uint64_t, 2> state_{};
};

}  // namespace crewpilot::among_them
