#include "maps/packs/older_maps.h"

#include <set>

#include "base/bytes.h"
#include "base/files.h"
#include "maps/importing/import.h"
#include "maps/packs/pack.h"
#include "maps/packs/pack_sections.h"

namespace crewpilot {
namespace {
namespace fs = std::filesystem;

constexpr int kAboutAsFew = 64;  // Of a frame's 2,048 runs.

std::string section_of(const fs::path& pack, std::string_view tag) {
  return pack_section(read_file(pack, kMaxMapFileBytes).value_or(""), tag);
}

// Cuts the frame into runs of eight pixels, and counts those that are nowhere in a PICT section, lit or in
// shadow. On the right map they are only the runs with a sprite or the edge of a shadow in them.
int foreign_runs(const Frame& frame, std::string_view layers) {
  constexpr int kHashBits = 22;
  const auto hash = [](std::uint32_t run) { return run * 0x9e3779b1U >> (32 - kHashBits); };
  std::vector<bool> present(1 << kHashBits);
  present[hash(kBeyondMap * 0x11111111U)] = true;
  std::uint32_t lit = 0;
  std::uint32_t shadowed = 0;
  for (const unsigned char pixel : layers) {
    const std::uint32_t color = pixel % kColorCount;
    lit = lit >> 4 | color << 28;
    shadowed = shadowed >> 4 | ((pixel & kWallBit) != 0 ? color : kShadowOf[color]) << 28;
    present[hash(lit)] = true;
    present[hash(shadowed)] = true;
  }
  int foreign = 0;
  for (ByteReader runs({reinterpret_cast<const char*>(frame.data()), frame.size()}); runs.left() > 0;)
    foreign += present[hash(runs.u32())] ? 0 : 1;
  return foreign;
}

// The packs whose pictures match the frame nearly as well as the best does, in their given order.
std::vector<fs::path> with_likely_ground(const std::vector<fs::path>& packs, const Frame& frame) {
  std::vector<int> foreign(packs.size());
  for (std::size_t i = 0; i < packs.size(); ++i)
    foreign[i] = foreign_runs(frame, section_of(packs[i], "PICT"));
  const int most = std::ranges::min(foreign) + kAboutAsFew;
  std::vector<fs::path> likely;
  for (std::size_t i = 0; i < packs.size(); ++i) {
    if (foreign[i] <= most) likely.push_back(packs[i]);
  }
  return likely;
}

std::vector<fs::path> one_of_each_art(const std::vector<fs::path>& packs) {
  std::set<std::uint32_t> arts;
  std::vector<fs::path> firsts;
  for (const fs::path& pack : packs) {
    if (arts.insert(checksum(section_of(pack, "ARTS"))).second) firsts.push_back(pack);
  }
  return firsts;
}

}  // namespace

bool OlderMaps::offer(Need need, const Frame& frame, const std::function<bool(const SharedMap&)>& accepts) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::any_of(accepted_, std::cref(accepts))) return true;
  bool& in_vain = searched_in_vain_[static_cast<int>(need)];
  const std::vector<fs::path> offers = in_vain              ? std::vector{packs_[next_++ % packs_.size()]}
                                       : need == Need::kArt ? one_of_each_art(packs_)
                                                            : with_likely_ground(packs_, frame);
  for (const fs::path& pack : offers) {
    SharedMap map = open_(pack);
    if (!map || !accepts(map)) continue;
    accepted_.push_back(std::move(map));
    return true;
  }
  in_vain = true;
  return false;
}

void OlderMaps::start_over() {
  const std::lock_guard lock(mutex_);
  searched_in_vain_ = {};
}

}  // namespace crewpilot
