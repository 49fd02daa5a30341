// Who is let in, and who sits in which slot. It knows nothing of sockets, or of the game being played.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/among_them/config.h"
#include "game/lobby.h"

namespace crewpilot::among_them {

struct Client {
  enum class Place {
    kWaiting,   // For the slots before its own to fill.
    kSeated,    // It has a player in the game.
    kWatching,  // It came during a game or to a full lobby, and waits for the next lobby.
  };
  Place place = Place::kWaiting;
  std::string name, token;
  std::optional<int> slot;  // The one that it asked for, or last sat in.
  JoinRequest request;
};

class SeatAssigner {
 public:
  struct TurnedAway {
    ClientId id = 0;
    std::string name, reason;
  };
  struct Seating {
    std::vector<ClientId> seated;    // In slot order.
    std::vector<ClientId> returned;  // To seats that were kept for them.
    std::vector<TurnedAway> turned_away;
  };

  explicit SeatAssigner(const Config& config)
      : slots_(config.slots),
        closed_roster_(config.closed_roster),
        seats_on_arrival_(config.variant.seats_on_arrival) {}

  // Checks only what the config decides; the error is the reason to give. A clash with another guest is found
  // by seat().
  Result<void> admit(ClientId id, const JoinRequest& request);
  void remove(ClientId id) { clients_.erase(id); }
  // Removes a seated client. Until the next lobby, its seat goes to whoever has the same URL or token.
  void keep_seat(ClientId id) { kept_.push_back(std::move(clients_.extract(id).mapped())); }

  // Once a tick: seats whoever can be seated, and forgets those who never can.
  Seating seat(bool lobby_open);
  // For a new lobby. Everyone waits again, and keeps their claim to the slot that they had.
  void clear_seats();

  [[nodiscard]] const std::map<ClientId, Client>& clients() const { return clients_; }

 private:
  [[nodiscard]] int slot_limit() const;
  [[nodiscard]] bool fits(const Client& client, int slot) const;
  [[nodiscard]] std::optional<int> reserved_slot(const Client& client) const;
  [[nodiscard]] std::string name_for(const Client& client);
  [[nodiscard]] bool taken(int slot) const;
  [[nodiscard]] int first_free_slot() const;
  [[nodiscard]] Result<int> slot_for(const Client& client) const;
  bool seat_next(Seating& seating);
  bool take_back_seat(Client& client);

  std::vector<SlotConfig> slots_;
  bool closed_roster_, seats_on_arrival_;
  std::map<ClientId, Client> clients_;
  std::vector<Client> kept_;
  int nameless_ = 0;  // How many names have been made up.
};

}  // namespace crewpilot::among_them
