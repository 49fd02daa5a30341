#include "record/packed_file.h"

#include <zlib.h>
#include <array>
#include <fstream>
#include <memory>

#include "base/bad_data.h"
#include "base/files.h"

namespace crewpilot::record {
namespace {

// A zlib header names deflate, and is a multiple of 31 (RFC 1950).
bool is_packed(std::string_view bytes) {
  if (bytes.size() < 2) return false;
  const int header = static_cast<unsigned char>(bytes[0]) << 8 | static_cast<unsigned char>(bytes[1]);
  return header == 0x1f8b || ((header & 0x8f00) == 0x0800 && header % 31 == 0);
}

// Stops soon after `plain` has passed `most` bytes. Returns whether the stream ended as it should.
bool inflate_into(std::string& packed, std::size_t most, std::string& plain) {
  constexpr int kEitherHeader = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  std::array<char, 1 << 14> block{};
  int code = Z_OK;
  while (code == Z_OK && plain.size() <= most) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    code = inflate(&stream, Z_NO_FLUSH);
    plain.append(block.data(), block.size() - stream.avail_out);
  }
  return code == Z_STREAM_END;
}

}  // namespace

std::string unpacked(std::string bytes, std::size_t most) {
  if (!is_packed(bytes)) return bytes;
  std::string plain;
  const bool is_whole = inflate_into(bytes, most, plain);
  if (plain.size() > most) throw BadData("it unpacks to over the limit of {} MiB", most >> 20);
  if (!is_whole) throw BadData("its compressed data is damaged or cut short");
  return plain;
}

Result<std::string> read_unpacked(const std::filesystem::path& path, std::size_t most) {
  Result<std::string> bytes = read_file(path, most);
  if (!bytes) return bytes;
  return parsing(path.string(), "copy it again", [&] { return unpacked(*std::move(bytes), most); });
}

std::string unpacked_start(const std::filesystem::path& path, std::size_t count) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return {};
  constexpr std::size_t kHeaderBytes = 4096;  // Room for gzip's name of the file, and for deflate's tables.
  std::string bytes(kHeaderBytes + count, '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  if (!is_packed(bytes)) return bytes.substr(0, count);
  std::string plain;
  inflate_into(bytes, count, plain);
  return plain.substr(0, count);
}

}  // namespace crewpilot::record
