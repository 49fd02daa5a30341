// How a game's messages travel over a websocket. Several games may share one protocol.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "game/message.h"

namespace crewpilot {

// A player's packet, as a server reads it.
struct Packet {
  enum class Kind { kButtons, kRestart, kChat, kReady, kDrawing };
  Kind kind = Kind::kButtons;
  Buttons buttons;
  std::string_view text;  // Points into the packet's bytes.
};

// Follows a stream in which each message only changes what the earlier ones left.
class StreamHistory {
 public:
  virtual ~StreamHistory() = default;
  virtual void add(Message message) = 0;
  // One message that can stand for all that were added, to a listener who has had none.
  [[nodiscard]] virtual StoredMessage summary() const = 0;
  // Makes the messages so far the base that changes() starts from.
  virtual void set_base() = 0;
  // As summary(), but to a listener who has had the base.
  [[nodiscard]] virtual StoredMessage changes() const = 0;
  [[nodiscard]] virtual std::unique_ptr<StreamHistory> clone() const = 0;
};

struct Protocol {
  std::string_view message_name;  // For errors, in the plural: "128x128 frames".
  std::size_t max_message_bytes = 0;
  // Whether a server's message is a player's view. A client skips any other.
  bool (*accepts)(Message) = nullptr;
  // Calls `send` with each websocket message. Only "ready" may follow the buttons, since a server in
  // lock-step takes them as the end of the answer.
  void (*encode)(const Action&, const std::function<void(std::string)>& send) = nullptr;
  // Calls `take` with each packet of one websocket message.
  void (*decode)(std::string_view bytes, const std::function<void(const Packet&)>& take) = nullptr;
  // Null if every message stands alone.
  std::unique_ptr<StreamHistory> (*make_history)() = nullptr;
};

}  // namespace crewpilot
