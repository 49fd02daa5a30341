#include "selfplay/results/heat.h"

#include <nlohmann/json.hpp>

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

nlohmann::ordered_json heat_json(const GameDefinition& game, const Heat& heat) {
  nlohmann::ordered_json json = {
      {"cell", heat.grid.cell}, {"columns", heat.grid.columns}, {"rows", heat.grid.rows}};
  for (std::size_t layer = 0; layer < kHeatLayers.size(); ++layer)
    json[layer_name(game, layer)] = encode_squares(heat.layers[layer]);
  return json;
}

HeatRecorder::HeatRecorder(Rect map, int seats, std::uint64_t seed) : map_(map), seats_(seats), seed_(seed) {
  const int cell = std::max(kSmallestCell, squares_across(std::max(map.w, map.h), kMaxHeatSide));
  heat_.grid = {cell, squares_across(map.w, cell), squares_across(map.h, cell)};
}

void HeatRecorder::note(const Truth& truth, int slot, bool stuck) {
  const Truth::Player& player = truth.players[slot];
  Seat& before = seats_[slot];
  // Every game starts from the same spots, so samples on the same ticks of each would show as rings.
  const bool is_sampled = truth.in_play && player.alive && (truth.clock + seed_) % kSampleTicks == 0;
  if (is_sampled && player.position != before.position) add(kRoutes, player.position);
  if (player.marked) add(kMarked, player.position);
  if (truth.in_play && stuck && !before.stuck) {
    add(kStalls, player.position);
    ++before.stalls;
  }
  before = {player.position, truth.in_play && stuck, before.stalls};
}

void HeatRecorder::add(HeatLayer layer, WorldPos position) {
  const WorldPos p = map_.clamp(position);
  heat_.layers[layer].push_back(p.y / heat_.grid.cell * heat_.grid.columns + p.x / heat_.grid.cell);
}

}  // namespace crewpilot::selfplay
