#include "bot/client/artifact.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "net/upload.h"
#include "record/schema.h"
#include "record/zip.h"

namespace crewpilot::client {
namespace {
namespace fs = std::filesystem;

constexpr std::uintmax_t kZipBytesPerFile = 1024;  // More than its headers take.

// The newest first.
std::vector<fs::path> logs_in(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == record::kLogExtension)
      dated.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::ranges::sort(dated, std::greater<>());
  std::vector<fs::path> logs(dated.size());
  std::ranges::transform(dated, logs.begin(), [](const auto& log) { return log.second; });
  return logs;
}

}  // namespace

Result<std::unique_ptr<Artifact>> Artifact::open(std::string url, const fs::path& folder) {
  std::error_code error;
  std::string pattern = fs::temp_directory_path(error) / "crewpilot-XXXXXX";
  if (!error && mkdtemp(pattern.data()) == nullptr) error = {errno, std::generic_category()};
  if (error) return failure("there is no temporary folder ({}); set TMPDIR to one", error.message());

  std::unique_ptr<Artifact> artifact(new Artifact);
  artifact->url_ = std::move(url);
  artifact->scratch_ = pattern;
  artifact->folder_ = folder.empty() ? artifact->scratch_ : folder;
  for (const fs::path& log : logs_in(artifact->folder_)) artifact->earlier_.insert(log);
  return artifact;
}

std::chrono::seconds Artifact::time_to_upload(std::chrono::seconds since_game) {
  using namespace std::chrono_literals;
  return std::clamp(28s - since_game, 2s, 12s);
}

Artifact::~Artifact() { discard(); }

void Artifact::discard() const {
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
}

Result<int> Artifact::deliver(std::uintmax_t most_bytes, std::chrono::seconds since_game) const {
  std::vector<fs::path> chosen;
  for (const fs::path& log : logs_in(folder_)) {
    std::error_code gone;
    const std::uintmax_t size = fs::file_size(log, gone) + kZipBytesPerFile;
    if (gone || earlier_.contains(log) || size > most_bytes) continue;
    most_bytes -= size;
    chosen.push_back(log);
  }
  if (chosen.empty()) return 0;
  const fs::path zip = scratch_ / "artifact.zip";
  return record::write_zip(zip, chosen)
      .and_then([&] { return net::upload(zip, "application/zip", url_, time_to_upload(since_game)); })
      .map([&] { return static_cast<int>(chosen.size()); });
}

}  // namespace crewpilot::client
