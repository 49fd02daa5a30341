#include "bot/client/artifact.h"

#include <cstdlib>

#include "net/upload.h"
#include "record/zip.h"

namespace crewpilot::client {
namespace {
namespace fs = std::filesystem;

constexpr std::uintmax_t kZipBytesPerFile = 1024;  // More than its headers take.

}  // namespace

Result<std::unique_ptr<Artifact>> Artifact::open(std::string url) {
  // A host's TMPDIR may not exist in the container, and a container with a read-only root still has /dev/shm.
  std::error_code ignored;
  for (const fs::path& parent : {fs::temp_directory_path(ignored), fs::path("/tmp"), fs::path("/dev/shm")}) {
    std::string scratch = parent / "crewpilot-XXXXXX";
    if (!parent.empty() && mkdtemp(scratch.data()) != nullptr)
      return std::unique_ptr<Artifact>(new Artifact(std::move(url), scratch));
  }
  return failure("no temporary folder can be written; set TMPDIR to one");
}

Artifact::~Artifact() { discard(); }

void Artifact::discard() const {
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
}

void Artifact::add(const fs::path& log) {
  const std::lock_guard lock(mutex_);
  logs_.push_back(log);
}

std::vector<fs::path> Artifact::newest_that_fit() const {
  const std::lock_guard lock(mutex_);
  std::vector<fs::path> chosen;
  std::uintmax_t room = kMostBytes;
  for (const fs::path& log : std::vector(logs_.rbegin(), logs_.rend())) {
    std::error_code gone;
    const std::uintmax_t size = fs::file_size(log, gone) + kZipBytesPerFile;
    if (gone || size > room) continue;
    room -= size;
    chosen.push_back(log);
  }
  return chosen;
}

Result<int> Artifact::deliver(std::chrono::milliseconds limit) const {
  const auto began = std::chrono::steady_clock::now();
  const std::vector<fs::path> logs = newest_that_fit();
  if (logs.empty()) return 0;
  const fs::path zip = scratch_ / "artifact.zip";
  if (const Result<void> zipped = record::write_zip(zip, logs); !zipped) return error_of(zipped);
  limit -= duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began);
  return net::upload(zip, "application/zip", url_, {.limit = limit}).map([&] {
    return static_cast<int>(logs.size());
  });
}

}  // namespace crewpilot::client
