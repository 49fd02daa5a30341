#include "selfplay/results/heat.h"

#include <algorithm>

namespace crewpilot::selfplay {
namespace {

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr int kBase = 32;
constexpr int kSmallestCell = 8;
constexpr int kSampleTicks = 24;

int squares_across(int pixels, int cell) { return (pixels + cell - 1) / cell; }

}  // namespace

std::string encode_squares(std::vector<int> squares) {
  std::ranges::sort(squares);
  std::string text;
  int last = 0;
  for (const int square : squares) {
    int gap = square - std::exchange(last, square);
    for (; gap >= kBase; gap /= kBase) text += kDigits[kBase + gap % kBase];
    text += kDigits[gap];
  }
  return text;
}

std::optional<std::vector<int>> decode_squares(std::string_view text, int limit) {
  std::vector<int> squares;
  std::int64_t square = 0;
  std::int64_t weight = 1;
  for (const char c : text) {
    const std::size_t digit = kDigits.find(c);
    if (digit == std::string_view::npos || weight > limit) return std::nullopt;
    square += static_cast<int>(digit % kBase) * weight;
    if (square >= limit) return std::nullopt;
    weight = digit < kBase ? 1 : weight * kBase;
    if (digit < kBase) squares.push_back(static_cast<int>(square));
  }
  return weight == 1 ? std::optional(squares) : std::nullopt;
}

HeatRecorder::HeatRecorder(Rect map) : map_(map) {
  const int cell = std::max(kSmallestCell, squares_across(std::max(map.w, map.h), kMaxHeatSide));
  heat_.grid = {cell, squares_across(map.w, cell), squares_across(map.h, cell)};
}

// Every game starts from the same spots, so samples on the same ticks would show as rings.
bool HeatRecorder::is_sampled(int clock, std::uint64_t seed) { return (clock + seed) % kSampleTicks == 0; }

void HeatRecorder::note(int slot, WorldPos here, Doings doings) {
  if (slot >= std::ssize(seats_)) seats_.resize(slot + 1);
  Seat& before = seats_[slot];
  if (doings.sampled && here != before.position) add(kRoutes, here);
  if (doings.marked) add(kMarked, here);
  if (doings.stuck && !before.stuck) {
    add(kStalls, here);
    ++before.stalls;
  }
  before = {here, doings.stuck, before.stalls};
}

void HeatRecorder::note(const Table& table) {
  const among_them::Game& game = table.game();
  const bool playing = game.state().phase == among_them::Screen::kPlaying;
  const bool killing = game.tally().kills > std::exchange(kills_, game.tally().kills);
  const bool sampling = playing && is_sampled(game.state().clock, game.config().seed);
  for (const among_them::Player& player : game.state().players) {
    const bool died = !std::exchange(dead_[player.slot], !player.alive) && !player.alive;
    note(player.slot, player.motion.position,
         {.sampled = sampling && player.alive,
          .marked = killing && died,
          .stuck = playing && table.bot(player.slot).status().stuck});
  }
}

void HeatRecorder::add(HeatLayer layer, WorldPos position) {
  const WorldPos p = map_.clamp(position);
  heat_.layers[layer].push_back(p.y / heat_.grid.cell * heat_.grid.columns + p.x / heat_.grid.cell);
}

}  // namespace crewpilot::selfplay
