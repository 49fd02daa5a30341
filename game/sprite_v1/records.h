// The records of a Sprite v1 server's message, and writing them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "base/geometry.h"

namespace crewpilot::sprite_v1 {

enum class RecordType : std::uint8_t {
  kSprite = 1,
  kObject = 2,
  kDelete = 3,
  kClear = 4,
  kViewport = 5,
  kLayer = 6,
  kEncodedSprite = 8,
};

enum class Encoding : std::uint8_t {
  kSnappy,     // RGBA, in one raw Snappy block.
  kZlib,       // RGBA.
  kPalette,    // A count of colours less one, their RGBA, and then an index for each pixel in zlib.
  kRecolored,  // The id of a kPalette sprite, and another palette for its indices.
};

struct Sprite {
  int width = 0, height = 0;
  std::string label;
  std::string data;  // Empty if the server sent no pixels.
  Encoding encoding = Encoding::kSnappy;

  // From straight RGBA, row by row.
  static Sprite of(int width, int height, std::string_view rgba, std::string label);
  // Replaces `rgba` with its pixels. Throws BadData, without allocating, if the data cannot be of its size.
  void decode(std::string& rgba) const;
  friend bool operator==(const Sprite&, const Sprite&) = default;
};

struct Object {
  int id = 0;
  ScreenPos at;  // Its top left corner.
  int z = 0;
  int sprite = 0;
  int layer = 0;
  friend bool operator==(const Object&, const Object&) = default;
};

class RecordWriter {
 public:
  // Deletes every object, and sets up layer 0 as a map of that size. A stream begins with it.
  void begin(Offset viewport);
  void define(int id, const Sprite& sprite);
  void place(const Object& object);
  void remove(int id);
  // Records that another writer made.
  void append(std::string_view records) { out_.put(records); }

  [[nodiscard]] const std::string& bytes() const { return out_.bytes(); }
  // It keeps its memory.
  void clear() { out_.clear(); }

 private:
  void start(RecordType type) { out_.u8(static_cast<std::size_t>(type)); }
  ByteWriter out_;
};

}  // namespace crewpilot::sprite_v1
