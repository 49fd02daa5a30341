#include "record/database.h"

#include <sqlite3.h>
#include <system_error>

namespace crewpilot::record {
namespace {

constexpr int kMostRowBytes = 128 << 20;

std::string cause_in(sqlite3* db) {
  const int code = sqlite3_errcode(db);
  const bool is_systems = (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && sqlite3_system_errno(db) != 0;
  return is_systems ? std::generic_category().message(sqlite3_system_errno(db)) : sqlite3_errmsg(db);
}

}  // namespace

SqlError::SqlError(sqlite3* db)
    : std::runtime_error(cause_in(db)), busy(sqlite3_errcode(db) == SQLITE_BUSY) {}

Statement::Statement(sqlite3* db, const char* sql) : statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* made = nullptr;
  if (sqlite3_prepare_v2(db, sql, -1, &made, nullptr) != SQLITE_OK) throw SqlError(db);
  statement_.reset(made);
}

bool Statement::step() {
  const int code = sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) throw SqlError(sqlite3_db_handle(statement_.get()));
  return code == SQLITE_ROW;
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string Statement::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return data == nullptr ? std::string() : std::string(data, sqlite3_column_bytes(statement_.get(), column));
}

void Statement::reset() {
  sqlite3_reset(statement_.get());
  sqlite3_clear_bindings(statement_.get());
}

void Statement::bind(int index, std::optional<std::int64_t> value) {
  if (value) sqlite3_bind_int64(statement_.get(), index, *value);
}

void Statement::bind(int index, std::string_view text) {
  if (text.empty()) return;
  sqlite3_bind_text64(statement_.get(), index, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

void Statement::bind(int index, Blob blob) {
  sqlite3_bind_blob64(statement_.get(), index, blob.bytes.data(), blob.bytes.size(), SQLITE_TRANSIENT);
}

Database::Database(const std::filesystem::path& path, Mode mode) : db_(nullptr, sqlite3_close_v2) {
  const int flags = mode == Mode::kRead
                        ? SQLITE_OPEN_READONLY
                        : SQLITE_OPEN_READWRITE | (mode == Mode::kCreate ? SQLITE_OPEN_CREATE : 0);
  sqlite3* opened = nullptr;
  // With a folder in front, no name can be taken for a URI or for ":memory:".
  const int code = sqlite3_open_v2(("." / path).c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  db_.reset(opened);
  if (code != SQLITE_OK) throw SqlError(opened);
  // A log may come from a stranger, and a view in it could run for ever.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, kMostRowBytes);
}

void Database::run(const char* sql) {
  if (sqlite3_exec(db_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) throw SqlError(db_.get());
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(db_.get()) == 0; }

void Database::wait_for_locks(int milliseconds) { sqlite3_busy_timeout(db_.get(), milliseconds); }

}  // namespace crewpilot::record
