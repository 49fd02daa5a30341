// The little of SQLite that logs and reports need. Values are always bound, never pasted into SQL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace crewpilot::record {

// Whoever opens a Database catches it.
class SqlError : public std::runtime_error {
 public:
  explicit SqlError(sqlite3* db);
  bool busy = false;  // Another connection has the file locked.
};

struct Blob {
  std::string_view bytes;
};

class Statement {
 public:
  Statement(sqlite3* db, const char* sql);

  // Starts it again with these values. An empty string is NULL.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    int index = 0;
    (bind(++index, values), ...);
    return *this;
  }
  // Whether there is another row.
  bool step();

  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] std::string bytes(int column) const;  // Of a text or a blob.

 private:
  void reset();
  void bind(int index, std::optional<std::int64_t> value);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
 public:
  enum class Mode { kRead, kWrite, kCreate };
  Database(const std::filesystem::path& path, Mode mode);

  void run(const char* sql);
  [[nodiscard]] Statement prepare(const char* sql) const { return {db_.get(), sql}; }
  [[nodiscard]] bool in_transaction() const;
  void wait_for_locks(int milliseconds);

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> db_;
};

}  // namespace crewpilot::record
