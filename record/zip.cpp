#include "record/zip.h"

#include <minizip/zip.h>
#include <array>
#include <cerrno>
#include <ctime>
#include <fstream>

namespace crewpilot::record {
namespace {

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

}  // namespace crewpilot::record
