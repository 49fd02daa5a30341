#include "tests/support/paths.h"

#include <cstdlib>
#include <fstream>

#include "base/files.h"

namespace crewpilot::test {
namespace fs = std::filesystem;

fs::path game_data() {
  const char* root = std::getenv("CREWPILOT_GAME_DATA");
  return (root != nullptr ? fs::path(root) : source_dir().parent_path() / "shared") / "among-them";
}

fs::path source_dir() { return CREWPILOT_SOURCE_DIR; }
fs::path program() { return CREWPILOT_BINARY; }
fs::path sample(const std::string& name) { return source_dir() / "tests/samples" / name; }

std::string bytes_of(const fs::path& file) { return read_file(file, 1 << 28).value(); }

TempDir::TempDir() {
  std::string pattern = fs::temp_directory_path() / "crewpilot-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempDir::write(const fs::path& name, std::string_view bytes) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace crewpilot::test
