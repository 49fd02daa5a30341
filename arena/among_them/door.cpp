#include "arena/among_them/door.h"

#include <algorithm>
#include <charconv>

namespace crewpilot::among_them {
namespace {

constexpr std::string_view kSpaces = " \t\n\v\f\r";

std::string trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kSpaces) + 1));
}

std::string tidy_name(std::string_view text) {
  std::string name = trimmed(text);
  std::ranges::replace_if(
      name, [](char c) { return kSpaces.find(c) != std::string_view::npos; }, '_');
  return name;
}

std::optional<int> slot_number(const std::string& text) {
  int slot = -1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, slot).ptr != end || slot < 0 || slot >= kMaxPlayers)
    return std::nullopt;
  return slot;
}

// Between two who could take one slot: whoever has a claim to it, lest a spectator unseat a player between
// games; then by name, so that the order of connections within a tick does not matter.
bool goes_before(const Guest& a, const Guest& b) {
  return a.slot.has_value() != b.slot.has_value() ? a.slot.has_value() : a.name < b.name;
}

}  // namespace

Result<void> Door::admit(GuestId id, const Knock& knock) {
  Guest guest{.name = tidy_name(knock.name), .token = trimmed(knock.token)};
  const std::string slot_text = trimmed(knock.slot);
  guest.slot = slot_number(slot_text);
  if (guest.name.empty()) guest.name = name_for(guest);

  if (!slot_text.empty() && !guest.slot) return failure("The slot must be from 0 to {}.", kMaxPlayers - 1);
  const std::optional<int> slot = guest.slot ? guest.slot : reserved_slot(guest);
  if (!slot && closed_roster_) return failure("The roster is closed, and has no such name or token.");
  if (slot && *slot >= slot_limit()) return failure("The roster is closed, and has no slot {}.", *slot);
  if (slot && !fits(guest, *slot)) {
    const std::string& token = slots_[*slot].token;
    return failure("Wrong {} for slot {}.", token.empty() || token == guest.token ? "name" : "token", *slot);
  }
  guests_.emplace(id, std::move(guest));
  return {};
}

Door::Seating Door::seat(bool lobby_open) {
  Seating seating;
  while (lobby_open && seat_next(seating)) continue;
  for (auto& [id, guest] : guests_) {
    if (!lobby_open && guest.place == Guest::Place::kWaiting) guest.place = Guest::Place::kWatching;
  }
  return seating;
}

void Door::clear_seats() {
  for (auto& [id, guest] : guests_) guest.place = Guest::Place::kWaiting;
}

// Seats one guest in the first free slot, or turns one away. False if there is nothing more to do.
bool Door::seat_next(Seating& seating) {
  const auto turn_away = [&](GuestId id, std::string reason) {
    seating.turned_away.push_back({id, guests_.at(id).name, std::move(reason)});
    guests_.erase(id);
    return true;
  };
  const int free_slot = first_free_slot();
  std::optional<GuestId> chosen;
  for (auto& [id, guest] : guests_) {
    if (guest.place != Guest::Place::kWaiting) continue;
    if (free_slot == slot_limit() && !guest.slot && guest.token.empty()) {
      guest.place = Guest::Place::kWatching;
      continue;
    }
    const Result<int> slot = slot_for(guest);
    if (!slot) return turn_away(id, slot.error().message);
    if (*slot == free_slot && (!chosen || goes_before(guest, guests_.at(*chosen)))) chosen = id;
  }
  if (!chosen) return false;

  Guest& guest = guests_.at(*chosen);
  for (const auto& [id, other] : guests_) {
    if (other.place == Guest::Place::kSeated && other.name == guest.name)
      return turn_away(*chosen, "the name is taken");
  }
  guest.place = Guest::Place::kSeated;
  guest.slot = free_slot;
  seating.seated.push_back(*chosen);
  return true;
}

Result<int> Door::slot_for(const Guest& guest) const {
  if (guest.slot) {
    if (taken(*guest.slot)) return failure("slot {} is taken", *guest.slot);
    return *guest.slot;
  }
  if (const std::optional<int> slot = reserved_slot(guest); slot && !taken(*slot)) return *slot;
  for (int slot = 0; slot < slot_limit(); ++slot) {
    if (!taken(slot) && fits(guest, slot)) return slot;
  }
  return failure("no free slot is open to it");
}

int Door::slot_limit() const { return closed_roster_ ? static_cast<int>(slots_.size()) : kMaxPlayers; }

bool Door::fits(const Guest& guest, int slot) const {
  if (slot >= std::ssize(slots_)) return true;
  const SlotConfig& wanted = slots_[slot];
  return (wanted.name.empty() || wanted.name == guest.name) &&
         (wanted.token.empty() || wanted.token == guest.token);
}

// The first slot that the config gives to this name or to this token.
std::optional<int> Door::reserved_slot(const Guest& guest) const {
  for (int slot = 0; slot < std::ssize(slots_); ++slot) {
    if (slots_[slot].name == guest.name || (!guest.token.empty() && slots_[slot].token == guest.token))
      return slot;
  }
  return std::nullopt;
}

// The name that goes with the guest's token, or else PlayerN.
std::string Door::name_for(const Guest& guest) {
  for (const SlotConfig& slot : slots_) {
    if (!guest.token.empty() && slot.token == guest.token && !slot.name.empty()) return slot.name;
  }
  for (;;) {
    std::string name = fmt::format("Player{}", ++nameless_);
    if (std::ranges::none_of(guests_, [&](const auto& entry) { return entry.second.name == name; }))
      return name;
  }
}

bool Door::taken(int slot) const {
  return std::ranges::any_of(guests_, [&](const auto& entry) {
    return entry.second.place == Guest::Place::kSeated && entry.second.slot == slot;
  });
}

int Door::first_free_slot() const {
  int slot = 0;
  while (slot < slot_limit() && taken(slot)) ++slot;
  return slot;
}

}  // namespace crewpilot::among_them
