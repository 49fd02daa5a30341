// Where an export goes. A file appears only once it is complete, and replaces another only on request.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>

#include "base/result.h"
#include "record/draft.h"

namespace crewpilot::review {

class Output {
 public:
  // "-" is standard output. A device or a pipe is written in place.
  static Result<std::unique_ptr<Output>> open(const std::filesystem::path& path, bool replace);
  ~Output();

  Result<void> write(std::string_view bytes);
  Result<void> finish();
  // For another program to write, in place of write(). Empty unless it is a regular file.
  [[nodiscard]] std::filesystem::path draft_path() const { return draft_ ? draft_->path() : ""; }

 private:
  Output(std::filesystem::path path, bool replace) : path_(std::move(path)), replace_(replace) {}
  [[nodiscard]] tl::unexpected<Error> fault(std::error_code cause) const;

  std::filesystem::path path_;
  bool replace_;
  std::optional<record::Draft> draft_;
  std::FILE* file_ = nullptr;
};

// Bad input if there is a file at `path`.
Result<void> check_vacant(const std::filesystem::path& path);

}  // namespace crewpilot::review
