#include "selfplay/results/line_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/files.h"
#include "selfplay/results/results_reader.h"

namespace crewpilot::selfplay {
namespace {

using Stat = struct stat;
constexpr std::int64_t kBlockBytes = 1 << 16;

bool is_open_as(const std::string& path, int fd) {
  Stat named{};
  Stat opened{};
  return stat(path.c_str(), &named) == 0 && fstat(fd, &opened) == 0 && named.st_dev == opened.st_dev &&
         named.st_ino == opened.st_ino;
}

// These locks belong to the open file, so they end with the process however it dies. They work over NFS.
bool set_lock(int fd, int command, short type, int byte) {
  struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  while (fcntl(fd, command, &range) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(fd, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

tl::unexpected<Error> unwritable(const std::string& path) {
  return bad_input("{}: {}; name a results file that can be written", path, std::strerror(errno));
}

}  // namespace

void LineFile::Unlock::operator()(const LineFile* file) const {
  set_lock(file->fd_, F_OFD_SETLK, F_UNLCK, kWriting);
}

Result<LineFile> LineFile::open(const std::string& path) {
  LineFile file(path);
  if (const Result<void> opened = file.reopen(); !opened) return error_of(opened);
  return file;
}

Result<bool> LineFile::probe(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) return true;  // Opening a pipe would wait for its reader.
  if (std::filesystem::exists(path, ignored)) return open(path).map(&LineFile::is_stream);
  if (access((link_target(path).parent_path() / ".").c_str(), W_OK | X_OK) == 0) return false;
  return unwritable(path);
}

LineFile::~LineFile() {
  if (fd_ >= 0) close(fd_);
}

LineFile::LineFile(LineFile&& other) noexcept
    : path_(std::move(other.path_)),
      fd_(std::exchange(other.fd_, -1)),
      is_stream_(other.is_stream_),
      claimed_(other.claimed_) {}

Result<void> LineFile::reopen() {
  if (fd_ >= 0) close(fd_);
  std::error_code ignored;
  // Our own output is shared rather than opened again, or the two would write over each other.
  const int ours = is_open_as(path_, STDOUT_FILENO) ? STDOUT_FILENO : STDERR_FILENO;
  const bool is_ours = is_open_as(path_, ours);
  is_stream_ = is_ours || std::filesystem::is_other(path_, ignored);
  fd_ = is_ours
            ? fcntl(ours, F_DUPFD_CLOEXEC, 0)
            : ::open(path_.c_str(), (is_stream_ ? O_WRONLY : O_RDWR | O_CREAT) | O_APPEND | O_CLOEXEC, 0666);
  if (fd_ >= 0) return {};
  return unwritable(path_);
}

Result<void> LineFile::lock(Lock which, const std::function<void()>& on_wait) {
  for (bool waited = false;;) {
    // Any other fault means a file system with no locks, where we can only go on without.
    if (!set_lock(fd_, F_OFD_SETLK, F_WRLCK, which) && (errno == EAGAIN || errno == EACCES)) {
      if (on_wait && !std::exchange(waited, true)) on_wait();
      if (!set_lock(fd_, F_OFD_SETLKW, F_WRLCK, which)) return fault();
    }
    // Whoever held it may have put a new file in its place.
    if (is_open_as(path_, fd_)) return {};
    if (claimed_) return failure("{}: it was moved or replaced during the run; run the command again", path_);
    if (Result<void> opened = reopen(); !opened) return opened;
  }
}

Result<void> LineFile::claim(const std::function<void()>& on_wait) {
  Result<void> locked = lock(kClaim, on_wait);
  claimed_ = locked.has_value();
  return locked;
}

tl::unexpected<Error> LineFile::fault() const {
  return failure("{}: {}; check the folder and its free space, or use another file", path_,
                 std::strerror(errno));
}

Result<std::string> LineFile::read(Span span) const {
  std::string bytes(span.size, '\0');
  const ssize_t count = pread(fd_, bytes.data(), bytes.size(), span.offset);
  if (count == span.size) return bytes;
  return count < 0 ? fault() : failure("{}: something else shortened it; run the command again", path_);
}

Result<std::int64_t> LineFile::mended_size() {
  const std::int64_t size = lseek(fd_, 0, SEEK_END);
  const Result<std::string> last = size > 0 ? read({size - 1, 1}) : "\n";
  if (!last) return error_of(last);
  if (*last == "\n") return size;
  const std::int64_t reach = std::min<std::int64_t>(size, kMaxLineBytes);
  const Result<std::string> end = read({size - reach, reach});
  if (!end) return error_of(end);
  const std::string_view tail = std::string_view(*end).substr(end->rfind('\n') + 1);
  if (is_torn(tail) ? ftruncate(fd_, size - std::ssize(tail)) != 0 : !write_all(fd_, "\n")) return fault();
  return lseek(fd_, 0, SEEK_END);
}

Result<void> LineFile::mend() {
  const std::unique_ptr<LineFile, Unlock> unlocker(this);
  return lock(kWriting).and_then([&] { return mended_size(); }).map([](std::int64_t) {});
}

Result<LineFile::Span> LineFile::append(std::string_view line) {
  const std::string bytes = std::string(line) + '\n';
  if (is_stream_) return write_all(fd_, bytes) ? Result<Span>() : fault();
  const std::unique_ptr<LineFile, Unlock> unlocker(this);
  const Result<std::int64_t> size = lock(kWriting).and_then([&] { return mended_size(); });
  if (!size) return error_of(size);
  if (!write_all(fd_, bytes)) return fault();
  return Span{*size, std::ssize(bytes)};
}

Result<void> LineFile::rearrange(const std::vector<Span>& spans) {
  const auto apart = [](Span a, Span b) { return a.offset + a.size != b.offset; };
  if (std::ranges::adjacent_find(spans, apart) == spans.end()) return {};
  const std::unique_ptr<LineFile, Unlock> unlocker(this);
  if (Result<void> locked = lock(kWriting); !locked) return locked;

  std::vector<Span> in_place = spans;
  std::ranges::sort(in_place, {}, &Span::offset);
  in_place.push_back({lseek(fd_, 0, SEEK_END), 0});
  std::vector<Span> pieces = {{0, in_place.front().offset}};
  pieces.insert(pieces.end(), spans.begin(), spans.end());
  for (std::size_t i = 1; i < in_place.size(); ++i) {
    const std::int64_t from = in_place[i - 1].offset + in_place[i - 1].size;
    if (from < in_place[i].offset) pieces.push_back({from, in_place[i].offset - from});
  }
  return replace_with(pieces);
}

Result<void> LineFile::replace_with(const std::vector<Span>& pieces) {
  std::error_code ignored;
  const std::string target = std::filesystem::canonical(path_, ignored);  // A link stays a link.
  std::string draft = target + ".XXXXXX";
  const int out = mkostemp(draft.data(), O_CLOEXEC);
  if (out < 0) return fault();
  const auto fill = [&]() -> Result<void> {
    for (const Span& piece : pieces) {
      for (std::int64_t done = 0; done < piece.size; done += kBlockBytes) {
        const Result<std::string> bytes =
            read({piece.offset + done, std::min(kBlockBytes, piece.size - done)});
        if (!bytes) return error_of(bytes);
        if (!write_all(out, *bytes)) return fault();
      }
    }
    if (Stat old{}; fstat(fd_, &old) == 0) fchmod(out, old.st_mode);
    if (fsync(out) != 0 || rename(draft.c_str(), target.c_str()) != 0) return fault();
    return {};
  };
  Result<void> filled = fill();
  close(out);
  if (!filled) unlink(draft.c_str());
  return filled;
}

}  // namespace crewpilot::selfplay
