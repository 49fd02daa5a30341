// A file that is written under a hidden name, and gets its real one only when it is whole.
#pragma once

#include <filesystem>

namespace crewpilot::record {

class Draft {
 public:
  // It is in the folder of `beside`. Nothing is created yet.
  explicit Draft(const std::filesystem::path& beside);
  ~Draft();  // Removes it, unless it was published.
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  // For a process that is about to exit without unwinding. Any thread that then makes or ends a draft waits
  // for ever.
  static void abandon_all();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Without `replace`, a name that is taken gives std::errc::file_exists.
  std::error_code publish(const std::filesystem::path& name, bool replace);

 private:
  std::filesystem::path path_;
};

}  // namespace crewpilot::record
