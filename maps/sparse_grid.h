// A grid with no edge, which takes memory only where it has been written.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

namespace crewpilot {

template <class P, class T>
class SparseGrid {
 public:
  [[nodiscard]] bool empty() const { return chunks_.empty(); }
  // T{} where nothing was written.
  [[nodiscard]] T at(P p) const {
    const auto chunk = chunks_.find(key(p));
    return chunk == chunks_.end() ? T{} : chunk->second[index(p)];
  }
  T& edit(P p) { return chunks_[key(p)][index(p)]; }
  void clear() { chunks_.clear(); }

 private:
  static constexpr int kShift = 4;
  static constexpr int kSide = 1 << kShift;

  static std::uint64_t key(P p) {
    return std::uint64_t{static_cast<std::uint32_t>(p.x >> kShift)} << 32 |
           static_cast<std::uint32_t>(p.y >> kShift);
  }
  static int index(P p) { return (p.y & (kSide - 1)) * kSide + (p.x & (kSide - 1)); }

  std::unordered_map<std::uint64_t, std::array<T, std::size_t{kSide} * kSide>> chunks_;
};

}  // namespace crewpilot
