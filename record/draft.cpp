#include "record/draft.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <cstdio>
#include <mutex>
#include <random>
#include <set>

namespace crewpilot::record {
namespace {

struct Drafts {
  std::mutex mutex;
  std::set<const Draft*> open;
};

Drafts& drafts() {
  static Drafts all;
  return all;
}

}  // namespace

Draft::Draft(const std::filesystem::path& beside) {
  std::random_device entropy;
  path_ = beside.parent_path() / fmt::format(".crewpilot-{:08x}{:08x}.part", entropy(), entropy());
  const std::lock_guard lock(drafts().mutex);
  drafts().open.insert(this);
}

Draft::~Draft() {
  const std::lock_guard lock(drafts().mutex);
  unlink(path_.c_str());
  drafts().open.erase(this);
}

void Draft::abandon_all() {
  drafts().mutex.lock();
  for (const Draft* draft : drafts().open) unlink(draft->path().c_str());
}

std::error_code Draft::publish(const std::filesystem::path& name, bool replace) {
  if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, name.c_str(), replace ? 0 : RENAME_NOREPLACE) == 0)
    return {};
  // Some file systems, such as NFS, lack that flag.
  if ((errno == EINVAL || errno == ENOSYS) && link(path_.c_str(), name.c_str()) == 0) return {};
  return {errno, std::generic_category()};
}

}  // namespace crewpilot::record
