// Little-endian binary data, read with every length checked.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace crewpilot {

// Throws BadData at the end of its bytes.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] std::size_t left() const { return rest_.size(); }
  std::string_view take(std::size_t count) {
    if (count > rest_.size()) refuse();
    const std::string_view part = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return part;
  }
  std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
  std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
  int i16() { return static_cast<std::int16_t>(number(2)); }
  std::uint32_t u32() { return number(4); }

 private:
  [[noreturn]] static void refuse();
  std::uint32_t number(std::size_t size) {
    const std::string_view bytes = take(size);
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size; ++i)
      value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    return value;
  }

  std::string_view rest_;
};

class ByteWriter {
 public:
  void put(std::string_view bytes) { bytes_ += bytes; }
  void u8(std::size_t value) { number(value, 1); }
  void u16(std::size_t value) { number(value, 2); }
  void u32(std::size_t value) { number(value, 4); }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  void clear() { bytes_.clear(); }

 private:
  void number(std::size_t value, int size);
  std::string bytes_;
};

// zlib streams. Inflating throws BadData unless the stream holds exactly `size` bytes.
std::string deflated(std::string_view bytes);
std::string inflated(std::string_view stream, std::size_t size);
std::uint32_t checksum(std::string_view bytes);  // CRC-32.

}  // namespace crewpilot
