#include "base/files.h"

#include <unistd.h>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

namespace crewpilot {
namespace {

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

std::string last_error() { return std::generic_category().message(errno); }

// Syncs, so that the data is on disk before the rename. A pipe cannot be synced, and need not be.
bool write_all(File file, std::string_view bytes) {
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0 && (fsync(fileno(file.get())) == 0 || errno == EINVAL) &&
         std::fclose(file.release()) == 0;
}

}  // namespace

Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) return bad_input("{}: {}; check the path", path.string(), last_error());
  const auto too_large = [&] {
    return bad_input("{}: it is over the limit of {} MiB; check that it is the right file", path.string(),
                     max_bytes >> 20);
  };
  std::string bytes;
  std::error_code no_size;  // A pipe has no size.
  if (const std::uintmax_t size = std::filesystem::file_size(path, no_size); !no_size) {
    if (size > max_bytes) return too_large();
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    if (bytes.size() + count > max_bytes) return too_large();
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) return bad_input("{}: {}; check the path", path.string(), last_error());
  if (bytes.empty()) return bad_input("{}: the file is empty; copy or make it again", path.string());
  return bytes;
}

std::filesystem::path link_target(const std::filesystem::path& path) {
  constexpr int kMostLinks = 40;  // Symbolic links may form a loop.
  std::filesystem::path target = path;
  std::error_code ignored;
  for (int links = 0; links < kMostLinks && is_symlink(target, ignored); ++links)
    target = target.parent_path() / read_symlink(target, ignored);
  return target;
}

Result<void> check_writable(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_other(path, ignored)) return {};
  if (is_directory(path, ignored))
    return bad_input("{}: it is a folder; give the name of a file", path.string());
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT)
    return bad_input("{}: cannot write it: {}; give another name", path.string(), last_error());
  if (access((link_target(path).parent_path() / ".").c_str(), W_OK | X_OK) != 0)
    return bad_input("{}: cannot write it: {}; check the folder", path.string(), last_error());
  return {};
}

void copy_permissions(const std::filesystem::path& old, const std::filesystem::path& draft) {
  std::error_code ignored;
  const std::filesystem::file_status was = status(old, ignored);
  if (is_regular_file(was)) permissions(draft, was.permissions(), ignored);
}

Result<void> replace_file(const std::filesystem::path& path, std::string_view bytes) {
  if (Result<void> writable = check_writable(path); !writable) return writable;
  std::error_code ignored;
  // A device or a pipe must be written to, not renamed over.
  const bool in_place = std::filesystem::is_other(path, ignored);
  const std::filesystem::path target = link_target(path);
  const std::string draft = in_place ? path.string() : fmt::format("{}.{}.part", target.string(), gettid());
  File file(std::fopen(draft.c_str(), "wb"));
  if (file && !in_place) copy_permissions(target, draft);
  if (write_all(std::move(file), bytes) && (in_place || std::rename(draft.c_str(), target.c_str()) == 0))
    return {};
  const std::string cause = last_error();
  if (!in_place) std::filesystem::remove(draft, ignored);
  return failure("{}: cannot write it: {}; check the folder and its free space", path.string(), cause);
}

std::string printable(std::string_view text, std::size_t limit) {
  std::string out(text.substr(0, limit));
  for (char& c : out) {
    if (static_cast<unsigned char>(c) < ' ' || c == 127) c = ' ';
  }
  return text.size() > limit ? out + "..." : out;
}

}  // namespace crewpilot
