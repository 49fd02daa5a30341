#include "record/file_kind.h"

#include <algorithm>

#include "game/bitscreen/frame.h"

namespace crewpilot::record {
namespace {
using namespace std::string_view_literals;

constexpr std::string_view kUnpack = "unpack it first";
constexpr std::size_t kTrustedLength = 4;

constexpr struct {
  std::string_view magic, name, fix = FileKind().fix;
  std::size_t offset = 0;
} kSignatures[] = {
    {"BITWORLD", "a replay of Among Them or another BitWorld game, which holds buttons and no frames",
     kImportIt},
    {"CREWRIFT", "a replay of Crewrift, which holds buttons and no frames", kImportIt},
    {"CREWPACK", "a map pack"},
    {kSqliteMagic, "a log or another database", "give the name of the plain file"},
    {"\x93NUMPY", "a NumPy file", "save its pixels with array.astype('uint8').tofile(NAME)"},
    {"\x89HDF\r\n", "an HDF5 file"},
    {"\x80\x04\x95", "a Python pickle"},
    {"\x80\x05\x95", "a Python pickle"},
    {"\x89PNG\r\n", "a PNG picture"},
    {"GIF8", "a GIF"},
    {"\xff\xd8\xff", "a JPEG picture"},
    {"BM", "a BMP picture"},
    {"P5\n", "a PGM picture"},
    {"P6\n", "a PPM picture"},
    {"II*\0"sv, "a TIFF picture"},
    {.magic = "\xe0\xa5", .name = "an Aseprite file", .offset = 4},
    {.magic = "ftyp", .name = "an MP4 film", .offset = 4},
    {"\x1a\x45\xdf\xa3", "a WebM or Matroska film"},
    {"RIFF", "a WebP, AVI or WAV file"},
    {"%PDF-", "a PDF"},
    {"\177ELF", "a program"},
    {"PK\3\4", "a zip file", kUnpack},
    {"PK\5\6", "an empty zip file"},
    {"ustar", "a tar archive", kUnpack, 257},
    {"7z\xbc\xaf\x27\x1c", "a 7z archive", kUnpack},
    {"Rar!", "a RAR archive", kUnpack},
    {"\3757zXZ", "an xz file", kUnpack},
    {"BZh", "a bzip2 file", kUnpack},
    {"\x04\x22\x4d\x18", "an LZ4 file", kUnpack},
    {"\x1f\x8b\x08", "a gzip file", kUnpack},
    {"\x28\xb5\x2f\xfd", "a zstd file", kUnpack},
};

// In the games' frames over 40% of the bytes that are not black are the same as one or two rows above. In
// prose, programs and compressed data, under 15% are.
bool repeats_rows(std::string_view bytes) {
  constexpr std::size_t kRow = kScreenSize / 2;
  std::size_t colored = 0;
  std::size_t repeated = 0;
  for (std::size_t i = 2 * kRow; i < bytes.size(); ++i) {
    if (bytes[i] == 0) continue;
    ++colored;
    if (bytes[i] == bytes[i - kRow] || bytes[i] == bytes[i - 2 * kRow]) ++repeated;
  }
  return 4 * repeated >= colored;
}

}  // namespace

FileKind kind_of(std::string_view start) {
  for (const auto& [magic, name, fix, offset] : kSignatures) {
    if (start.substr(std::min(offset, start.size())).starts_with(magic))
      return {name, fix, magic.size() < kTrustedLength};
  }
  if (std::ranges::all_of(start, [](unsigned char byte) { return byte < kColorCount; })) return {};
  // A frame with no black in it can be all letters, but it then has no line end either.
  const auto is_control = [](unsigned char c) {
    return c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != 27;
  };
  if (std::ranges::none_of(start, is_control)) {
    if (start.starts_with("{") || start.starts_with("["))
      return {.name = "JSON or other text", .may_be_frames = false};
    if (start.size() < kFrameBytes || start.find('\n') != std::string_view::npos || !repeats_rows(start))
      return {.name = "text", .may_be_frames = false};
  }
  return {.name = repeats_rows(start) ? "" : "of an unknown kind, and not frames"};
}

}  // namespace crewpilot::record
