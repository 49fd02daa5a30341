#include "arena/among_them/seat_assigner.h"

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
bool goes_before(const Client& a, const Client& b) {
  return a.slot.has_value() != b.slot.has_value() ? a.slot.has_value() : a.name < b.name;
}

}  // namespace

Result<void> SeatAssigner::admit(ClientId id, const JoinRequest& request) {
  Client client{.name = tidy_name(request.name), .token = trimmed(request.token), .request = request};
  const std::string slot_text = trimmed(request.slot);
  client.slot = slot_number(slot_text);
  if (client.name.empty()) client.name = name_for(client);

  if (!slot_text.empty() && !client.slot) return failure("The slot must be from 0 to {}.", kMaxPlayers - 1);
  const std::optional<int> slot = client.slot ? client.slot : reserved_slot(client);
  const auto is_open = [](const SlotConfig& fixed) { return fixed.name.empty() && fixed.token.empty(); };
  if (!slot && closed_roster_ && std::ranges::none_of(slots_, is_open))
    return failure("The roster is closed, and has no such name or token.");
  if (slot && *slot >= slot_limit()) return failure("The roster is closed, and has no slot {}.", *slot);
  if (slot && !fits(client, *slot)) {
    const std::string& token = slots_[*slot].token;
    return failure("Wrong {} for slot {}.", token.empty() || token == client.token ? "name" : "token", *slot);
  }
  clients_.emplace(id, std::move(client));
  return {};
}

SeatAssigner::Seating SeatAssigner::seat(bool lobby_open) {
  Seating seating;
  while (lobby_open && seat_next(seating)) continue;
  for (auto& [id, client] : clients_) {
    if (lobby_open || client.place != Client::Place::kWaiting) continue;
    client.place = Client::Place::kWatching;
    if (take_back_seat(client)) seating.returned.push_back(id);
  }
  return seating;
}

bool SeatAssigner::take_back_seat(Client& client) {
  const auto kept = std::ranges::find_if(kept_, [&](const Client& owner) {
    return client.request == owner.request || (!client.token.empty() && client.token == owner.token &&
                                               (!client.slot || client.slot == owner.slot));
  });
  if (kept == kept_.end()) return false;
  client = std::move(*kept);
  kept_.erase(kept);
  return true;
}

void SeatAssigner::clear_seats() {
  kept_.clear();
  for (auto& [id, client] : clients_) client.place = Client::Place::kWaiting;
}

// Seats one guest in the lowest slot that can be filled now, or turns one away. False if there is nothing
// more to do.
bool SeatAssigner::seat_next(Seating& seating) {
  const auto turn_away = [&](ClientId id, std::string reason) {
    seating.turned_away.push_back({id, clients_.at(id).name, std::move(reason)});
    clients_.erase(id);
    return true;
  };
  const int free_slot = first_free_slot();
  std::optional<ClientId> chosen;
  int lowest = seats_on_arrival_ ? kMaxPlayers : free_slot;
  for (auto& [id, client] : clients_) {
    if (client.place != Client::Place::kWaiting) continue;
    if (free_slot == slot_limit() && !client.slot && client.token.empty()) {
      client.place = Client::Place::kWatching;
      continue;
    }
    const Result<int> slot = slot_for(client);
    if (!slot) return turn_away(id, slot.error().message);
    if (*slot > lowest || (*slot == lowest && chosen && !goes_before(client, clients_.at(*chosen)))) continue;
    chosen = id;
    lowest = *slot;
  }
  if (!chosen) return false;

  Client& client = clients_.at(*chosen);
  if (!client.slot && lowest != free_slot)
    return turn_away(
        *chosen, fmt::format("slot {} is free before its own; give slot={} in the URL", free_slot, lowest));
  for (const auto& [id, other] : clients_) {
    if (other.place == Client::Place::kSeated && other.name == client.name)
      return turn_away(*chosen, "the name is taken");
  }
  client.place = Client::Place::kSeated;
  client.slot = lowest;
  seating.seated.push_back(*chosen);
  return true;
}

Result<int> SeatAssigner::slot_for(const Client& client) const {
  if (client.slot) {
    if (taken(*client.slot)) return failure("slot {} is taken", *client.slot);
    return *client.slot;
  }
  if (const std::optional<int> slot = reserved_slot(client); slot && !taken(*slot)) return *slot;
  for (int slot = 0; slot < slot_limit(); ++slot) {
    if (!taken(slot) && fits(client, slot)) return slot;
  }
  return failure("no free slot is open to it");
}

int SeatAssigner::slot_limit() const {
  return closed_roster_ ? static_cast<int>(slots_.size()) : kMaxPlayers;
}

bool SeatAssigner::fits(const Client& client, int slot) const {
  if (slot >= std::ssize(slots_)) return true;
  const SlotConfig& wanted = slots_[slot];
  return (wanted.name.empty() || wanted.name == client.name) &&
         (wanted.token.empty() || wanted.token == client.token);
}

// The first slot that the config gives to this name or to this token.
std::optional<int> SeatAssigner::reserved_slot(const Client& client) const {
  for (int slot = 0; slot < std::ssize(slots_); ++slot) {
    if (slots_[slot].name == client.name || (!client.token.empty() && slots_[slot].token == client.token))
      return slot;
  }
  return std::nullopt;
}

// The name that goes with the guest's token, or else PlayerN.
std::string SeatAssigner::name_for(const Client& client) {
  for (const SlotConfig& slot : slots_) {
    if (!client.token.empty() && slot.token == client.token && !slot.name.empty()) return slot.name;
  }
  for (;;) {
    std::string name = fmt::format("Player{}", ++nameless_);
    if (std::ranges::none_of(clients_, [&](const auto& entry) { return entry.second.name == name; }))
      return name;
  }
}

bool SeatAssigner::taken(int slot) const {
  return std::ranges::any_of(clients_, [&](const auto& entry) {
    return entry.second.place == Client::Place::kSeated && entry.second.slot == slot;
  });
}

int SeatAssigner::first_free_slot() const {
  int slot = 0;
  while (slot < slot_limit() && taken(slot)) ++slot;
  return slot;
}

}  // namespace crewpilot::among_them
