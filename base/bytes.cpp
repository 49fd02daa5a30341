#include "base/bytes.h"

#include <zlib.h>
#include <new>

#include "base/bad_data.h"

namespace crewpilot {
namespace {

const Bytef* data_of(std::string_view bytes) { return reinterpret_cast<const Bytef*>(bytes.data()); }

}  // namespace

void ByteReader::refuse() { throw BadData("it is cut short"); }

void ByteWriter::number(std::size_t value, int size) {
  for (int i = 0; i < size; ++i) bytes_.push_back(static_cast<char>(value >> 8 * i));
}

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string stream(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(stream.data()), &size, data_of(bytes), bytes.size()) != Z_OK) {
    throw std::bad_alloc();  // The buffer is large enough, so nothing else can fail.
  }
  stream.resize(size);
  return stream;
}

std::string inflated(std::string_view stream, std::size_t size) {
  constexpr std::size_t kBestRatio = 1032;  // Deflate's limit. It bounds what a small file can allocate.
  if (size / kBestRatio > stream.size()) throw BadData("its compressed data is damaged");
  std::string bytes(size, '\0');
  uLongf got = size;
  if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &got, data_of(stream), stream.size()) != Z_OK ||
      got != size) {
    throw BadData("its compressed data is damaged");
  }
  return bytes;
}

std::uint32_t checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, data_of(bytes), bytes.size()));
}

}  // namespace crewpilot
