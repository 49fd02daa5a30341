#include "record/byte_stream.h"

#include <unistd.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>
#include <memory>
#include <system_error>

#include "base/bytes.h"

namespace crewpilot::record {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 17;
constexpr std::size_t kMagicBytes = 4;

class BlockReader {
 public:
  explicit BlockReader(int descriptor) : descriptor_(descriptor) {}

  // Whatever has arrived, once that is `least` bytes. Fewer mean the end, or an error.
  std::string_view next(std::size_t least = 1) {
    std::size_t size = 0;
    while (size < least) {
      const ssize_t count = read(descriptor_, buffer_.data() + size, buffer_.size() - size);
      if (count < 0 && errno == EINTR) continue;
      if (count < 0) error = std::generic_category().message(errno);
      if (count <= 0) break;
      size += count;
    }
    return {buffer_.data(), size};
  }

  std::string error;

 private:
  int descriptor_;
  std::string buffer_ = std::string(kBlockBytes, '\0');
};

// pzstd, for one, starts with a skippable frame.
bool is_zstd(std::string_view start) {
  if (start.size() < kMagicBytes) return false;
  const std::uint32_t magic = ByteReader(start).u32();
  return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

// These two start with `block`, and return the fault, if any.
std::string_view unzstd(BlockReader& in, std::string_view block, const ByteSink& sink) {
  constexpr std::string_view kDamaged = "its zstd data is damaged or cut short";
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  // `zstd --long` and the highest levels use windows beyond the default limit.
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax,
                         ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  std::string plain(kBlockBytes, '\0');
  std::size_t wanted = 0;
  for (; !block.empty(); block = in.next()) {
    ZSTD_inBuffer input{block.data(), block.size(), 0};
    for (bool more = true; more;) {
      ZSTD_outBuffer output{plain.data(), plain.size(), 0};
      wanted = ZSTD_decompressStream(context.get(), &output, &input);
      const ZSTD_ErrorCode code = ZSTD_getErrorCode(wanted);
      if (code == ZSTD_error_memory_allocation || code == ZSTD_error_frameParameter_windowTooLarge)
        return "its zstd window is too large for the memory that is allowed";
      if (code == ZSTD_error_dictionary_wrong) return "its zstd data needs a dictionary";
      if (code != ZSTD_error_no_error) return kDamaged;
      if (!sink({plain.data(), output.pos})) return {};
      more = input.pos < input.size || (wanted != 0 && output.pos == output.size);
    }
  }
  return wanted == 0 ? "" : kDamaged;
}

std::string_view gunzip(BlockReader& in, std::string_view block, const ByteSink& sink) {
  constexpr std::string_view kDamaged = "its gzip data is damaged or cut short";
  constexpr int kGzipHeader = 16;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kGzipHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
  std::string plain(kBlockBytes, '\0');
  int code = Z_OK;
  for (; !block.empty(); block = in.next()) {
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(block.data()));
    stream.avail_in = static_cast<uInt>(block.size());
    for (bool more = true; more;) {
      if (code == Z_STREAM_END) inflateReset(&stream);  // Several may be joined end to end.
      stream.next_out = reinterpret_cast<Bytef*>(plain.data());
      stream.avail_out = kBlockBytes;
      code = inflate(&stream, Z_NO_FLUSH);
      if (!sink({plain.data(), kBlockBytes - stream.avail_out})) return {};
      if (code != Z_OK && code != Z_STREAM_END && code != Z_BUF_ERROR) return kDamaged;
      more = stream.avail_in > 0 || (code == Z_OK && stream.avail_out == 0);
    }
  }
  return code == Z_STREAM_END ? "" : kDamaged;
}

}  // namespace

StreamEnd stream_bytes(int descriptor, const ByteSink& sink) {
  BlockReader in(descriptor);
  std::string_view block = in.next(kMagicBytes);
  StreamEnd end;
  if (is_zstd(block)) {
    end = {"zstd", std::string(unzstd(in, block, sink))};
  } else if (block.starts_with("\x1f\x8b\x08")) {
    end = {"gzip", std::string(gunzip(in, block, sink))};
  } else {
    while (!block.empty() && sink(block)) block = in.next();
  }
  if (!in.error.empty()) end.fault = in.error;
  return end;
}

}  // namespace crewpilot::record
