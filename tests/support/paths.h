// Where tests find things, and where they may write.
#pragma once

#include <gtest/gtest.h>
#include <filesystem>
#include <string_view>

namespace crewpilot::test {

// The `among-them` folder of CREWPILOT_GAME_DATA, by default ../shared beside the checkout.
std::filesystem::path game_data();
std::filesystem::path source_dir();
std::filesystem::path program();  // The built crewpilot.

// A file of tests/samples, as the first release of its format wrote it. None is ever made again.
std::filesystem::path sample(const std::string& name);

// It must exist.
std::string bytes_of(const std::filesystem::path& file);

// A new empty folder, removed with this object.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Writes a file inside, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace crewpilot::test

// Starts a test that needs the real game's data. Without the data it skips, except in CI, where it fails.
#define REQUIRE_GAME_DATA()                                                                     \
  if (!std::filesystem::exists(::crewpilot::test::game_data())) {                               \
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI must have " << ::crewpilot::test::game_data(); \
    GTEST_SKIP() << "No game data: set CREWPILOT_GAME_DATA";                                    \
  }                                                                                             \
  static_assert(true)
