#include "record/zip.h"

#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <array>
#include <cerrno>
#include <ctime>
#include <fstream>
#include <memory>

namespace crewpilot::record {
namespace {

constexpr std::uint64_t kMostExtractedBytes = std::uint64_t{1} << 30;

using Unzipper = std::unique_ptr<void, decltype(&unzClose)>;

tl::unexpected<Error> damaged_zip(const std::filesystem::path& zip) {
  return bad_input("{}: the zip file is damaged, cut short or encrypted; copy it again", zip.string());
}

zip_fileinfo dated_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  zip_fileinfo info{};
  tm_zip& date = info.tmz_date;
  date.tm_year = parts.tm_year;
  date.tm_mon = parts.tm_mon;
  date.tm_mday = parts.tm_mday;
  date.tm_hour = parts.tm_hour;
  date.tm_min = parts.tm_min;
  return info;
}

bool add(zipFile zip, const std::filesystem::path& file) {
  constexpr int kStored = 0;
  std::ifstream in(file, std::ios::binary);
  const zip_fileinfo info = dated_now();
  if (!in || zipOpenNewFileInZip(zip, file.filename().c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                 kStored, 0) != ZIP_OK)
    return false;
  for (std::array<char, 1 << 16> block{}; in.read(block.data(), block.size()).gcount() > 0;) {
    if (zipWriteInFileInZip(zip, block.data(), static_cast<unsigned>(in.gcount())) != ZIP_OK) return false;
  }
  return !in.bad() && zipCloseFileInZip(zip) == ZIP_OK;
}

}  // namespace

Result<void> write_zip(const std::filesystem::path& zip, const std::vector<std::filesystem::path>& files) {
  zipFile archive = zipOpen(zip.c_str(), APPEND_STATUS_CREATE);
  bool good = archive != nullptr;
  for (const std::filesystem::path& file : files) good = good && add(archive, file);
  if (archive != nullptr && zipClose(archive, nullptr) == ZIP_OK && good) return {};
  return failure("{}: {}; check the folder and its free space", zip.string(),
                 std::generic_category().message(errno));
}

std::optional<ZipPath> split_at_zip(const std::filesystem::path& path) {
  std::error_code ignored;
  for (std::filesystem::path file = path; file.has_relative_path(); file = file.parent_path()) {
    if (!is_regular_file(file, ignored)) continue;
    std::string magic(4, '\0');
    std::ifstream(file, std::ios::binary).read(magic.data(), std::ssize(magic));
    if (magic != "PK\3\4") break;
    return ZipPath{file, file == path ? "" : path.lexically_relative(file)};
  }
  return std::nullopt;
}

Result<std::vector<std::filesystem::path>> list_zip(const std::filesystem::path& zip) {
  const Unzipper in(unzOpen64(zip.c_str()), unzClose);
  std::vector<std::filesystem::path> names;
  int code = unzGoToFirstFile(in.get());
  for (; code == UNZ_OK; code = unzGoToNextFile(in.get())) {
    std::array<char, 1024> name{};
    unzGetCurrentFileInfo64(in.get(), nullptr, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
    names.emplace_back(name.data());
  }
  if (code != UNZ_END_OF_LIST_OF_FILE) return damaged_zip(zip);
  return names;
}

Result<void> extract(const ZipPath& from, const std::filesystem::path& to) {
  constexpr int kCaseSensitive = 1;
  const std::string name = (from.zip / from.inside).string();
  const Unzipper in(unzOpen64(from.zip.c_str()), unzClose);
  if (!in) return damaged_zip(from.zip);
  if (unzLocateFile(in.get(), from.inside.c_str(), kCaseSensitive) != UNZ_OK)
    return bad_input("{}: the zip file holds no such file; check the path", name);
  unz_file_info64 info{};
  unzGetCurrentFileInfo64(in.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0);
  if (info.uncompressed_size > kMostExtractedBytes)
    return bad_input("{}: it is over 1 GiB; unzip it first", name);
  if (unzOpenCurrentFile(in.get()) != UNZ_OK) return damaged_zip(from.zip);
  std::ofstream out(to, std::ios::binary);
  std::array<char, 1 << 16> block{};
  int count = 0;
  while (out && (count = unzReadCurrentFile(in.get(), block.data(), block.size())) > 0)
    out.write(block.data(), count);
  if (!out.flush()) {
    return failure("{}: cannot unzip it into {}: {}; set TMPDIR to a folder with room", name,
                   to.parent_path().string(), std::generic_category().message(errno));
  }
  if (count < 0 || unzCloseCurrentFile(in.get()) != UNZ_OK) return damaged_zip(from.zip);
  return {};
}

}  // namespace crewpilot::record
