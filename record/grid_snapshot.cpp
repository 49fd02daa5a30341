#include "record/grid_snapshot.h"

namespace crewpilot::record {
namespace {

constexpr int kToUpper = 'A' - 'a';

char letter_of(CellRecord cell, bool is_learnt) {
  // By Evidence.
  constexpr Source kSources[] = {Source::kNone, Source::kMinimap, Source::kBump, Source::kViewport,
                                 Source::kFootstep};
  const Source source = kSources[static_cast<int>(cell.source)];
  if (source == Source::kNone || cell.state == Occupancy::kUnknown) return static_cast<char>(Source::kNone);
  const char letter = static_cast<char>(is_learnt ? source : Source::kLayout);
  return cell.state == Occupancy::kWall ? static_cast<char>(letter + kToUpper) : letter;
}

SnapshotCell cell_of(char letter) {
  for (const Source source :
       {Source::kMinimap, Source::kViewport, Source::kFootstep, Source::kBump, Source::kLayout}) {
    const char lower = static_cast<char>(source);
    if (letter == lower || letter == lower + kToUpper) return {source, letter != lower};
  }
  return {};
}

}  // namespace

GridSnapshot GridSnapshot::of(const Overlay& overlay, CellRect learnt) {
  GridSnapshot shot{overlay.bounds()};
  char letter = 0;
  int run = 0;
  const auto end_run = [&] {
    if (run > 1) shot.cells += std::to_string(run);
    if (run > 0) shot.cells += letter;
    run = 0;
  };
  shot.bounds.for_each([&](Cell c) {
    const char next = letter_of(overlay.at(c), learnt.empty() || learnt.contains(c));
    if (next != letter) end_run();
    letter = next;
    ++run;
  });
  end_run();
  return shot;
}

GridPicture::GridPicture(const GridSnapshot& shot) {
  constexpr int kMostSide = kMaxWorldSize;  // In cells, so twice what any map has.
  if (shot.bounds.empty() || shot.bounds.w > kMostSide || shot.bounds.h > kMostSide) return;
  bounds_ = shot.bounds;
  const auto size = static_cast<std::size_t>(bounds_.area());
  std::size_t run = 0;
  for (const char c : shot.cells) {
    if (c >= '0' && c <= '9') {
      run = std::min(size, 10 * run + (c - '0'));
      continue;
    }
    cells_.resize(std::min(size, cells_.size() + std::max<std::size_t>(run, 1)), cell_of(c));
    run = 0;
  }
  cells_.resize(size);
}

}  // namespace crewpilot::record
