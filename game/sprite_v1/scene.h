// The sprites and objects that a Sprite v1 server's messages have left with a client.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <span>

#include "base/result.h"
#include "game/message.h"
#include "game/sprite_v1/records.h"

namespace crewpilot::sprite_v1 {

// A copy is cheap, since it shares the sprites.
class Scene {
 public:
  static constexpr std::size_t kMostSpriteBytes = std::size_t{64} << 20;
  static constexpr std::size_t kMostObjects = 8192;

  // Applies a message's records as far as the first bad one, whose fault it returns. Deletions may be lost
  // with the rest, so the objects that it and the message before it placed last only until the next.
  Result<void> apply(Message message);

  // Null if there is none. Pointers and spans last until the next message.
  [[nodiscard]] const Sprite* sprite(int id) const;
  [[nodiscard]] const Object* object(int id) const;
  // The objects with `count` ids from `first`, in order of id.
  [[nodiscard]] std::span<const Object> objects(int first = 0, int count = 1 << 16) const;
  // Empty if its sprite is not defined.
  [[nodiscard]] std::string_view label(const Object& object) const;
  // The number, from 1, of the last message that defined the sprite; or 0.
  [[nodiscard]] std::int64_t defined_in(int sprite) const;
  [[nodiscard]] std::int64_t messages() const { return messages_; }
  // Of layer 0.
  [[nodiscard]] Offset viewport() const { return viewport_; }

  // One message that gives this scene to a new client, or to one that has the earlier scene `known`.
  [[nodiscard]] StoredMessage as_message(const Scene* known = nullptr) const;

 private:
  struct Definition {
    std::shared_ptr<Sprite> sprite;  // It is changed in place only while no copy shares it.
    std::int64_t message = 0;
  };

  void read_record(ByteReader& in);
  void read_sprite(ByteReader& in, bool is_encoded);
  void place(const Object& object);
  void remove(int id);

  boost::unordered_flat_map<int, Definition> sprites_;
  std::vector<Object> objects_;              // In order of id.
  std::vector<int> placed_, placed_before_;  // Their ids, for the newest message and the one before it.
  Offset viewport_;
  std::size_t sprite_bytes_ = 0;
  std::int64_t messages_ = 0;
  bool was_damaged_ = false;
};

}  // namespace crewpilot::sprite_v1
