#include "review/export/output.h"

#include "base/files.h"

namespace crewpilot::review {
namespace {
namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

Result<void> check_vacant(const fs::path& path) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(path, ignored))) return {};
  return bad_input("{}: it is there already; give another name, or --force to replace it", path.string());
}

Result<std::unique_ptr<Output>> Output::open(const fs::path& path, bool replace) {
  std::unique_ptr<Output> output(new Output(path, replace));
  std::error_code ignored;
  if (path == "-") {
    output->path_ = "standard output";
    output->file_ = stdout;
  } else if (const Result<void> writable = check_writable(path); !writable) {
    return error_of(writable);
  } else if (fs::is_other(path, ignored)) {
    output->file_ = std::fopen(path.c_str(), "wb");
  } else {
    if (const Result<void> vacant = check_vacant(path); !vacant && !replace) return error_of(vacant);
    output->file_ = std::fopen(output->draft_.emplace(link_target(path)).path().c_str(), "wb");
    if (output->file_ != nullptr) copy_permissions(path, output->draft_path());
  }
  if (output->file_ != nullptr) return output;
  return bad_input("{}: cannot write it: {}; check the folder", path.string(), last_error().message());
}

Output::~Output() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
}

tl::unexpected<Error> Output::fault(std::error_code cause) const {
  return failure("{}: cannot write it: {}; check the folder and its free space", path_.string(),
                 cause.message());
}

Result<void> Output::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) return fault(last_error());
  return {};
}

Result<void> Output::finish() {
  std::FILE* file = std::exchange(file_, nullptr);
  if ((file == stdout ? std::fflush(file) : std::fclose(file)) != 0) return fault(last_error());
  if (const std::error_code error =
          draft_ ? draft_->publish(link_target(path_), replace_) : std::error_code())
    return fault(error);
  return {};
}

}  // namespace crewpilot::review
