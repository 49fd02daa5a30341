#include "perception/crewrift/sprite_reading.h"

#include <charconv>

#include "base/bad_data.h"
#include "game/crewrift/stream_ids.h"
#include "game/crewrift/vocabulary.h"

namespace crewpilot::crewrift {
namespace {

constexpr int kPlayerSprites = 16, kGhostSprites = 2, kBodySprites = 8;  // For each colour.

// Whether it is worth decoding: it has pixels, and would fit on the screen.
bool is_readable(const sprite_v1::Sprite& sprite) {
  return !sprite.data.empty() && sprite.width > 0 && sprite.height > 0 &&
         std::max(sprite.width, sprite.height) <= kScreenSize;
}

}  // namespace

Actor actor_of(const sprite_v1::Object& object) {
  constexpr struct {
    Actor::Kind kind;
    int first, each;
  } kRanges[] = {{Actor::Kind::kPlayer, sprite::kPlayer, kPlayerSprites},
                 {Actor::Kind::kGhost, sprite::kGhost, kGhostSprites},
                 {Actor::Kind::kBody, sprite::kBody, kBodySprites}};
  for (const auto& [kind, first, each] : kRanges) {
    if (object.sprite >= first && object.sprite < first + each * kColorCount)
      return {kind, kSlotColors[(object.sprite - first) / each]};
  }
  throw BadData("object {} is not drawn as a player", object.id);
}

const sprite_v1::Sprite& sprite_of(const sprite_v1::Scene& scene, const sprite_v1::Object& object) {
  const sprite_v1::Sprite* found = scene.sprite(object.sprite);
  if (found == nullptr) throw BadData("object {} has no sprite", object.id);
  return *found;
}

std::optional<int> number_after(std::string_view prefix, std::string_view label) {
  constexpr int kLargest = 1'000'000'000;  // The sum of two still fits an int.
  int number = -1;
  if (label.starts_with(prefix))
    std::from_chars(label.data() + prefix.size(), label.data() + label.size(), number);
  return number >= 0 ? std::optional(std::min(number, kLargest)) : std::nullopt;
}

std::optional<among_them::Fraction> read_bar(const sprite_v1::Sprite& bar, std::string& rgba) {
  constexpr int kGreener = 32;
  if (!is_readable(bar)) return std::nullopt;
  bar.decode(rgba);
  among_them::Fraction full{0, bar.width};
  const auto channel = [&](int x, int which) { return int{static_cast<std::uint8_t>(rgba[4 * x + which])}; };
  for (int x = 0; x < bar.width; ++x) full.count += channel(x, 1) > channel(x, 0) + kGreener ? 1 : 0;
  return full;
}

std::optional<bool> is_struck_through(const sprite_v1::Sprite& text, std::string& rgba) {
  if (!is_readable(text)) return std::nullopt;
  text.decode(rgba);
  for (int y = 0; y < text.height; ++y) {
    int x = 0;
    while (x < text.width && rgba[4 * (y * text.width + x) + 3] != 0) ++x;
    if (x == text.width) return true;
  }
  return false;
}

RosterReader::RosterReader() : roster_(kRoster) {}

void RosterReader::read(const sprite_v1::Scene& scene) {
  constexpr std::string_view kBefore = "player ", kAfter = " right";
  constexpr std::size_t kLongestLabel = 40;
  for (int place = 0; place < kColorCount; ++place) {
    const sprite_v1::Sprite* player = scene.sprite(sprite::kPlayer + kPlayerSprites * place);
    std::string_view name = player != nullptr ? player->label : std::string_view();
    const bool is_plain = name.size() > kBefore.size() + kAfter.size() && name.size() <= kLongestLabel &&
                          name.find_first_not_of("abcdefghijklmnopqrstuvwxyz ") == std::string_view::npos;
    if (!is_plain || !name.starts_with(kBefore) || !name.ends_with(kAfter)) continue;
    name.remove_prefix(kBefore.size());
    name.remove_suffix(kAfter.size());
    const Color color = kSlotColors[place];
    roster_.names[color] = names_[color] = name;
  }
}

}  // namespace crewpilot::crewrift
